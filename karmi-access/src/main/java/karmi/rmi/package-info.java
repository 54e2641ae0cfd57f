/**
 * A drop-in for {@code java.rmi}: import {@link karmi.rmi.UnicastRemoteObject}, {@link karmi.rmi.Naming} and {@link
 * karmi.rmi.LocateRegistry} in place of the JDK's. All other types stay the JDK's own.
 *
 * <p>It may use this module's internal packages.
 */
@NullMarked
package karmi.rmi;

import org.jspecify.annotations.NullMarked;
