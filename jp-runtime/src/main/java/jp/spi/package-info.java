/** The system properties that configure a job. It uses only {@code karmi.settings}. */
@NullMarked
package jp.spi;

import org.jspecify.annotations.NullMarked;
