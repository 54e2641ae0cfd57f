/**
 * The files of checkpoints: the folder, the manifest, and the bytes and index of a part. {@code docs/internals/checkpoint-format.md}
 * specifies them, and every later release must read what any release wrote.
 *
 * <p>It uses only the JDK, and loads none of the program's classes.
 */
@NullMarked
package jp.internal.checkpoint.store;

import org.jspecify.annotations.NullMarked;
