/**
 * What executors and work stealing share: copying a task and its result, sending it to another node with its large inputs, and
 * counting. It uses {@code async}, {@code tree}, {@code values}, {@code weight} and the profile.
 */
@NullMarked
package jp.internal.tasks;

import org.jspecify.annotations.NullMarked;
