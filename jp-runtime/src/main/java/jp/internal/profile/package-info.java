/**
 * Counts a node's calls for {@code --profile}. The runtime tells {@code ProfileHooks} and {@code CopyCounters}, and the
 * {@code NodeCounters} give a {@code ProfileSnapshot} to the launcher, to programs and to JFR. Counting takes none of
 * the program's locks, runs none of its code, and never makes a call fail. It uses {@code objects} and {@code inspect}.
 */
@NullMarked
package jp.internal.profile;

import org.jspecify.annotations.NullMarked;
