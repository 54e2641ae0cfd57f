/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.monitors;

import org.jspecify.annotations.NullMarked;
