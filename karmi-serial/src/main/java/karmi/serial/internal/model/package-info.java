/**
 * What reflection says about a class: its serial fields, hooks and constructor, and whether the sender's version of it
 * fits the receiver's. It may use {@code wire} and {@code jdk}.
 */
@NullMarked
package karmi.serial.internal.model;

import org.jspecify.annotations.NullMarked;
