/**
 * Finds the places where a copy, or a static variable that exists once a node, is likely to surprise. It reads the
 * trees of the whole compilation and changes nothing.
 *
 * <p>Each {@link jp.compiler.internal.warn.Body} is walked once, callees first, and leaves a {@link
 * jp.compiler.internal.warn.Summary} in terms of its receiver, parameters and static variables. The analysis is neither
 * sound nor complete: its sets are bounded, and where it cannot tell, it is silent.
 */
@NullMarked
package jp.compiler.internal.warn;

import org.jspecify.annotations.NullMarked;
