/**
 * Table 1 of the KaRMI paper: six signatures, called on an object of the same JVM in five ways.
 *
 * <p>It may use {@code bench}, {@code jp-runtime}, KaRMI's modules, Fory and JMH.
 */
@NullMarked
package bench.calls;

import org.jspecify.annotations.NullMarked;
