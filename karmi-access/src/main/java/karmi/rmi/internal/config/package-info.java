/** Reads the system properties and the secret file of {@code karmi.rmi}. It uses no other package of this module. */
@NullMarked
package karmi.rmi.internal.config;

import org.jspecify.annotations.NullMarked;
