/** Runs one job, from the start of its nodes to its exit status, with thread dumps and the profile. It uses {@code process} for the nodes of this host, and knows nothing of ranks. */
@NullMarked
package jp.launcher.internal.supervision;

import org.jspecify.annotations.NullMarked;
