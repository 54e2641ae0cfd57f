/**
 * Plans: lists of calls whose targets and arguments can be earlier results. A {@code PlanDriver} sends a plan to the endpoint of
 * its first target, where a {@link PlanSkeleton} runs it through the skeletons of single calls.
 *
 * <p>A server keeps no values between messages, and calls no one on a plan's behalf. At a target that is elsewhere it hands
 * the plan back, and the driver sends the next leg. So a plan has exactly its caller's rights.
 */
@NullMarked
package karmi.reference.internal.plan;

import org.jspecify.annotations.NullMarked;
