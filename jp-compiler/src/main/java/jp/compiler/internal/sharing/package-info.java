/**
 * Checks the uses of {@code @Shared} in the source, and passes the marks of local variables on to the weaver. It may use
 * {@code check}.
 *
 * <p>It may also use {@code text}.
 */
@NullMarked
package jp.compiler.internal.sharing;

import org.jspecify.annotations.NullMarked;
