/**
 * Plain classes and records, whose objects are just their fields. Their codecs start with reflection, and {@code
 * CodecCompiler} generates a hidden class for each that is busy. It may use {@code hooks}, {@code graph} and the
 * packages below that.
 */
@NullMarked
package karmi.serial.internal.fields;

import org.jspecify.annotations.NullMarked;
