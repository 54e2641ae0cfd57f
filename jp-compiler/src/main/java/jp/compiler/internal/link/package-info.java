/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.link;

import org.jspecify.annotations.NullMarked;
