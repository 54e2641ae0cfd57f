/**
 * What a program sets for its JVM, made to hold for the job: system properties, the default locale and time zone, the
 * standard streams and the handler of uncaught exceptions. A change has reached every node when its call returns, so
 * reading one needs no message. It uses {@code objects}, {@code tree}, {@code monitors} and {@code output}.
 */
@NullMarked
package jp.internal.defaults;

import org.jspecify.annotations.NullMarked;
