/**
 * What {@code -Dkarmi.jrmp=true} adds: sharing ports and stubs with the JDK's RMI, whose own code speaks its protocol,
 * JRMP. JMX connectors use it too. It may use {@code net}.
 *
 * <p>It may also use {@code karmi.access.internal.stub}.
 */
@NullMarked
package karmi.rmi.internal.jrmp;

import org.jspecify.annotations.NullMarked;
