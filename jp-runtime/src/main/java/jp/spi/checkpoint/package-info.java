/** What the launcher needs of checkpoints. It uses only {@code jp.internal.checkpoint.store}. */
@NullMarked
package jp.spi.checkpoint;

import org.jspecify.annotations.NullMarked;
