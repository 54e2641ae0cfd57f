/**
 * The machinery of an endpoint. A {@code LogicalThread} is a logical thread on one node, and keeps a stack of {@code AbstractCall}s.
 * Connections belong to a session, whose control link tells the server which strand is to read each. Nothing here is
 * promised to users.
 */
@NullMarked
package karmi.reference.internal;

import org.jspecify.annotations.NullMarked;
