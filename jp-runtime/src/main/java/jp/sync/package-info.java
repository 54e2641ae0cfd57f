/** Synchronizers that threads on any node can share. They are remote objects, and live where they were made. */
@NullMarked
package jp.sync;

import org.jspecify.annotations.NullMarked;
