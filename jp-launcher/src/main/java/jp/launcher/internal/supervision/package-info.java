/**
 * Runs one job, from the start of its nodes to its exit status, with thread dumps, the profile and the progress. It uses {@code process} for the nodes of this host, and knows nothing of ranks.
 *
 * <p>It may also use {@code allocation}, {@code hosts}, {@code options}, {@code program}, {@code progress}, {@code report} and
 * {@code streams}.
 */
@NullMarked
package jp.launcher.internal.supervision;

import org.jspecify.annotations.NullMarked;
