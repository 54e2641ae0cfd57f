/**
 * Static variables that are marked {@code @Shared}. Every node has them as ordinary variables, which mirror one shared array for
 * each class. It uses {@code shared} and {@code objects}.
 */
@NullMarked
package jp.internal.sharedstatics;

import org.jspecify.annotations.NullMarked;
