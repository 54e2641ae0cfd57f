/**
 * Makes and serves calls. A {@code LogicalThread} is a thread's presence on one endpoint, and keeps a stack of {@link
 * ClientCall}s and {@link ServerCall}s. A connection is bound to one logical thread at a time, which reads it in its
 * {@code WaitLoop}. Threads, calls and connections share a package because every call reads and writes the fields of
 * all three.
 *
 * <p>It may use {@code session} and {@code internal}.
 */
@NullMarked
package karmi.reference.internal.call;

import org.jspecify.annotations.NullMarked;
