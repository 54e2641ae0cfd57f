/** Finds out how much of its host a job may use, from what a scheduler and the kernel tell the launcher. */
@NullMarked
package jp.launcher.internal.allocation;

import org.jspecify.annotations.NullMarked;
