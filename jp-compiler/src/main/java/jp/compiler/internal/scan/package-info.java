/**
 * Finds what JavaParty adds to Java in a text, and makes plain Java of it. It knows no types.
 *
 * <p>It may use {@code text}.
 */
@NullMarked
package jp.compiler.internal.scan;

import org.jspecify.annotations.NullMarked;
