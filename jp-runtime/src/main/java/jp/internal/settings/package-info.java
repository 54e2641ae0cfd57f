/** The system properties that configure a job. It uses only {@code karmi.settings}. */
@NullMarked
package jp.internal.settings;

import org.jspecify.annotations.NullMarked;
