/**
 * Reaches peers, admits clients, replaces broken links, and notices a peer that has fallen silent. A session is one
 * client's connections to one server, with a control link beside them for notices and heartbeats.
 *
 * <p>It may use only {@code internal}. It knows calls and threads through {@link SessionHost}, {@link PeerConnector}
 * and {@link ServerSession.Connection}, which {@code call} implements. A call comes here only to connect, to send a
 * notice, or to use its link.
 */
@NullMarked
package karmi.reference.internal.session;

import org.jspecify.annotations.NullMarked;
