/**
 * Decides which methods and paths only read, and so can run on a cached copy of their object. It may use
 * {@code handles}.
 */
@NullMarked
package jp.compiler.internal.weave.caching;

import org.jspecify.annotations.NullMarked;
