/**
 * The codecs for the JDK's classes and their subclasses: collections, values, exceptions, lambdas and proxies. What
 * public methods cannot rebuild travels as a {@code JdkSerialImage}. It may use {@code graph} and the packages below
 * that.
 */
@NullMarked
package karmi.serial.internal.jdkcodec;

import org.jspecify.annotations.NullMarked;
