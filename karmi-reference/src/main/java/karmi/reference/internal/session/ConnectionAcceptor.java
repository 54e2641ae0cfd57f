package karmi.reference.internal.session;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import karmi.reference.spi.ExternalListener;
import karmi.transport.Link;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.host.DescriptorLimit;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.security.Handshake;
import karmi.transport.spi.waiting.BlockingTransfer;
import org.jspecify.annotations.Nullable;

/** Takes the links that listeners accept, and lets in those that prove the secret. Each gets a thread meanwhile. */
public final class ConnectionAcceptor implements Consumer<Link> {
    private final SessionHost host;
    private final Map<Long, ServerSession> sessions = new ConcurrentHashMap<>();

    /** The members that have been expelled. */
    private final Set<Long> expelled = ConcurrentHashMap.newKeySet();

    /** Oldest first, which is closed when there are too many, so silent ones keep no one out. Guarded by this. */
    private final Set<Link> unproven = new LinkedHashSet<>();

    public ConnectionAcceptor(SessionHost host) {
        this.host = host;
    }

    @Override
    public void accept(Link link) {
        accept(link, null);
    }

    public synchronized void accept(Link link, @Nullable ExternalListener listener) {
        if (host.isClosed()) {
            link.close();
            return;
        }
        if (unproven.size() >= host.settings().unproven()) {
            Link oldest = unproven.iterator().next();
            unproven.remove(oldest);
            oldest.close();
        }
        new MiddlewareThread("karmi-control " + host.name(), true) {
            @Override
            public void run() {
                receive(link, listener);
            }
        }.start();
        unproven.add(link);
    }

    private void receive(Link link, @Nullable ExternalListener listener) {
        try {
            Handshake.ProvenClient proven;
            try (BlockingTransfer exchange = exchange(link)) {
                proven = host.settings().handshake().challenge(exchange);
            } finally {
                synchronized (this) {
                    unproven.remove(link);
                }
            }
            LinkGreeting greeting = LinkGreeting.from(proven.greeting());
            if (greeting.member() >= 0 && greeting.member() != host.id) {
                throw new IOException("all members have the secret, but this link was meant for another");
            }
            if (greeting.again()) {
                readmit(link, greeting, proven);
            } else if (greeting.connection() == LinkGreeting.CONTROL) {
                checkDescriptors(link, proven, true);
                host(new ServerSession(host, link, greeting.clientId(), listener), link, greeting, proven);
            } else {
                admit(link, greeting, proven);
            }
        } catch (IOException e) {
            link.close();
        } catch (OutOfMemoryError e) {
            // The client tries again, or fails its call.
            host.memoryShort = true;
            link.close();
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private void host(ServerSession session, Link control, LinkGreeting greeting, Handshake.ProvenClient proven)
            throws IOException {
        sessions.put(greeting.session(), session);
        boolean begun = false;
        try {
            if (!host.isClosed() && !isExpelled(session.clientId)) {
                host.startHeartbeats();
                welcome(control, proven);
                begun = true;
                session.listen();
            }
        } finally {
            // In a cluster, what the client holds here stays held until its silence has it expelled.
            if (!begun || session.isOver() || host.settings().membership() == null) {
                end(greeting.session(), session);
            }
        }
    }

    private void end(long id, ServerSession session) {
        sessions.remove(id, session);
        session.close();
        host.sessionEnded(session);
    }

    private void readmit(Link link, LinkGreeting greeting, Handshake.ProvenClient proven) throws IOException {
        try (BlockingTransfer exchange = exchange(link)) {
            exchange.send(proven.welcome());
            try {
                ServerSession session = sessions.get(greeting.session());
                if (session == null) {
                    throw ReconnectRefusal.unknown(ReconnectRefusal.Kind.SESSION_OVER);
                }
                ResumableLink resumable = session.resumableLinkOf(greeting.connection());
                exchange.send(ReconnectRefusal.answer(null));
                resumable.offer(link);
            } catch (ReconnectRefusal refusal) {
                exchange.send(ReconnectRefusal.answer(refusal));
                throw refusal;
            }
        }
    }

    private void admit(Link link, LinkGreeting greeting, Handshake.ProvenClient proven) throws IOException {
        ServerSession session = sessions.get(greeting.session());
        if (session == null) {
            throw new IOException("the session is over");
        }
        checkDescriptors(link, proven, !session.hasConnections());
        ServerSession.Connection connection = session.admit(link, greeting);
        try {
            welcome(link, proven);
            if (greeting.direct()) {
                host.directLinks().offer(greeting.name(), (DirectLink) connection);
            }
        } catch (IOException e) {
            connection.close();
        }
    }

    private void checkDescriptors(Link link, Handshake.ProvenClient proven, boolean first) throws IOException {
        try {
            if (!(link instanceof MemoryLink)) {
                DescriptorLimit.admitLink(first);
            }
        } catch (OutOfDescriptorsException e) {
            try (BlockingTransfer exchange = exchange(link)) {
                exchange.send(proven.refusal(e));
            }
            throw e;
        }
    }

    private void welcome(Link link, Handshake.ProvenClient proven) throws IOException {
        try (BlockingTransfer exchange = exchange(link)) {
            exchange.send(proven.welcome());
        }
    }

    private BlockingTransfer exchange(Link link) {
        return new BlockingTransfer(link, host.settings().connectTimeout());
    }

    public void closeSilentSessions(long now) {
        for (ServerSession session : sessions.values()) {
            if (host.settings().membership() == null && (session.isSilent(now) || session.isLeftOver())) {
                session.close();
            }
        }
    }

    public boolean isExpelled(long member) {
        return expelled.contains(member);
    }

    public void bar(long member) {
        expelled.add(member);
    }

    /** Ends the sessions of a member that is barred. */
    public void expel(long member) {
        for (Map.Entry<Long, ServerSession> session : sessions.entrySet()) {
            if (session.getValue().clientId == member) {
                session.getValue().expel();
                end(session.getKey(), session.getValue());
            }
        }
    }

    public synchronized void close() {
        for (Link link : List.copyOf(unproven)) {
            link.close();
        }
        for (ServerSession session : sessions.values()) {
            session.close();
        }
    }
}
