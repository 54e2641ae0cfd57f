/**
 * Turns one node's objects into the units of a part, and back. It shares no code with KaRMI's codecs, because the wire format may
 * change in any release and this one may not.
 *
 * <p>It uses {@code store}, and reads and makes remote objects and shared arrays through {@code objects}, {@code caching} and {@code
 * shared}.
 */
@NullMarked
package jp.internal.checkpoint.graph;

import org.jspecify.annotations.NullMarked;
