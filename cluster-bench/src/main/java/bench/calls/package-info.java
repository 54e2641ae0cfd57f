/** Table 1 of the KaRMI paper: six signatures, called on an object of the same JVM in five ways. */
@NullMarked
package bench.calls;

import org.jspecify.annotations.NullMarked;
