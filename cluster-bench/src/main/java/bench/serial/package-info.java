/** Writing, reading and copying object graphs, beside the JDK, Kryo and Fory. All keep the objects' identity. */
@NullMarked
package bench.serial;

import org.jspecify.annotations.NullMarked;
