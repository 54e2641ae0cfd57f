/**
 * Chooses the node of a new remote object. It uses {@code objects} and {@code tree}. The packages below this one move objects later.
 */
@NullMarked
package jp.internal.placement;

import org.jspecify.annotations.NullMarked;
