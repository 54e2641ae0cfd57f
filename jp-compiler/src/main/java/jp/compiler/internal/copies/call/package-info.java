/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.copies.call;

import org.jspecify.annotations.NullMarked;
