/**
 * What the project's higher layers need of the reference layer beyond {@code karmi.reference}. It can change in any
 * release. They call {@link EndpointControl}, {@link PeerControl}, {@link ServedCall} and, in a cluster, {@link
 * ClusterControl}. They implement {@link ClusterMembership}, {@link GuardedTarget}, {@link LendingPolicy}, {@link
 * ExternalListener} and {@link CallMeter}.
 *
 * <p>It may use {@code karmi.transport}, {@code karmi.serial}, and the internal packages that implement it.
 */
@NullMarked
package karmi.reference.spi;

import org.jspecify.annotations.NullMarked;
