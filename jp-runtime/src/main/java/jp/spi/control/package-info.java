/** UNDESCRIBED. */
@NullMarked
package jp.spi.control;

import org.jspecify.annotations.NullMarked;
