/**
 * Works on the Java arrays that hold a node's copies: it finds them by identity, compares and copies their elements, and gets them
 * back from the garbage collector. It knows nothing of nodes, and may use {@code karmi-serial}.
 */
@NullMarked
package jp.internal.shared.storage;

import org.jspecify.annotations.NullMarked;
