/**
 * Saves and restores checkpoints. Node 0 leads both, through {@link jp.internal.checkpoint.JobSave} and {@link
 * jp.internal.checkpoint.JobRestore}, while every node writes or reads its own share.
 *
 * <p>It uses {@code pause} to hold the program's threads, {@code graph} to turn objects into bytes, and {@code store} for the files.
 * Only {@code jp.lang.Checkpoint} uses it, so a job without checkpoints loads none of it.
 */
@NullMarked
package jp.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
