/**
 * The differences from plain Java that are not a missed write: locks, identity, and each node's static variables.
 *
 * <p>It may use {@code check}, {@code copies.heap}, {@code copies.program}, {@code text} and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.copies.rules;

import org.jspecify.annotations.NullMarked;
