/** The system properties that configure KaRMI, and the one reader for them. It uses only the JDK. */
@NullMarked
package karmi.settings;

import org.jspecify.annotations.NullMarked;
