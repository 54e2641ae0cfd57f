package karmi.reference.internal.session;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/** An endpoint's {@link DirectLink}s. Those that peers have opened wait here, under their tags, until a thread takes them. */
public final class DirectLinks {
    // Guarded by this.
    private final Set<DirectLink> open = new HashSet<>();
    private final Map<String, DirectLink> untaken = new HashMap<>();
    private final Set<Waiter> takers = new HashSet<>();

    DirectLinks() {}

    public Link connect(PeerConnector peer, String tag) throws IOException {
        return peer.connect((session, link, number) -> add(new DirectLink(link, () -> session.closed(number))), tag);
    }

    private synchronized DirectLink add(DirectLink link) {
        open.add(link);
        return link;
    }

    static DirectLink serverEnd(ServerSession session, Link link, int number) {
        return new DirectLink(
                link, () -> session.closed(number, ReconnectRefusal.unknown(ReconnectRefusal.Kind.CLOSED)));
    }

    /** Lets a link be taken, whose handshake has ended. */
    synchronized void offer(String tag, DirectLink link) {
        untaken.put(tag, add(link));
        takers.forEach(Waiter::wake);
        takers.clear();
    }

    public synchronized @Nullable Link take(String tag, Waiter waiter) {
        Link link = untaken.remove(tag);
        if (link == null) {
            takers.add(waiter);
        }
        return link;
    }

    /** See {@link DirectLink#tend}. It also forgets the closed links. */
    public void tend() {
        all().forEach(DirectLink::tend);
    }

    public void close() {
        all().forEach(DirectLink::close);
    }

    private synchronized List<DirectLink> all() {
        open.removeIf(DirectLink::isClosed);
        untaken.values().removeIf(DirectLink::isClosed);
        return new ArrayList<>(open);
    }
}
