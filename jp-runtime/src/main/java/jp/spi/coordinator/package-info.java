/** UNDESCRIBED. */
@NullMarked
package jp.spi.coordinator;

import org.jspecify.annotations.NullMarked;
