/**
 * Plans: lists of calls whose targets and arguments can be earlier results. A {@link PlanDriver} sends a {@link
 * CallPlan} to the endpoint of its first target, which runs it through the skeletons of single calls.
 *
 * <p>A server keeps no values between messages, and calls no one on a plan's behalf. At a target that is elsewhere it
 * hands the plan back, and the driver sends the next slice. So a plan has exactly its caller's rights.
 *
 * <p>It may use {@code spi}, and {@code internal.plan} and the packages below that.
 */
@NullMarked
package karmi.reference.spi.plan;

import org.jspecify.annotations.NullMarked;
