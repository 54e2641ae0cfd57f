/** UNDESCRIBED. */
@NullMarked
package jp.spi.profile;

import org.jspecify.annotations.NullMarked;
