/**
 * Fork and join over all nodes. A node runs its tasks on one {@code ForkJoinPool}, from which the {@code WorkBalancer} gives the
 * oldest to hungry neighbours along {@code Lifelines}. Parallel loops are such tasks. It uses {@code tasks}, {@code async}, {@code objects} and
 * {@code tree}.
 */
@NullMarked
package jp.internal.tasks.stealing;

import org.jspecify.annotations.NullMarked;
