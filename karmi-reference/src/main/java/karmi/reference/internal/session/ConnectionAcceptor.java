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
import karmi.transport.spi.host.DescriptorLimit;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.spi.security.Handshake;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/** Takes the links that listeners accept, and lets in those that prove the secret. Each gets a thread meanwhile. */
public final class ConnectionAcceptor implements Consumer<Link> {
    private final SessionHost node;
    private final Map<Long, ServerSession> visits = new ConcurrentHashMap<>();

    /** The members that a referee has expelled. */
    private final Set<Long> expelled = ConcurrentHashMap.newKeySet();

    /** Oldest first, which is closed when there are too many, so silent ones keep no one out. Guarded by this. */
    private final Set<Link> unproven = new LinkedHashSet<>();

    public ConnectionAcceptor(SessionHost node) {
        this.node = node;
    }

    @Override
    public void accept(Link link) {
        accept(link, null);
    }

    public synchronized void accept(Link link, @Nullable ExternalListener entrance) {
        if (node.isClosed()) {
            link.close();
            return;
        }
        if (unproven.size() >= node.settings().unproven()) {
            Link oldest = unproven.iterator().next();
            unproven.remove(oldest);
            oldest.close();
        }
        new MiddlewareThread("karmi-control " + node.name(), true) {
            @Override
            public void run() {
                receive(link, entrance);
            }
        }.start();
        unproven.add(link);
    }

    private void receive(Link link, @Nullable ExternalListener entrance) {
        try {
            Handshake.Visitor visitor;
            try (BlockingTransfer exchange = exchange(link)) {
                visitor = node.settings().handshake().challenge(exchange);
            } finally {
                synchronized (this) {
                    unproven.remove(link);
                }
            }
            LinkGreeting greeting = LinkGreeting.from(visitor.greeting());
            if (greeting.member() >= 0 && greeting.member() != node.id) {
                throw new IOException("all members have the secret, but this link was meant for another");
            }
            if (greeting.again()) {
                readmit(link, greeting, visitor);
            } else if (greeting.connection() == LinkGreeting.CONTROL) {
                checkDescriptors(link, visitor, true);
                host(new ServerSession(node, link, greeting.endpoint(), entrance), link, greeting, visitor);
            } else {
                admit(link, greeting, visitor);
            }
        } catch (IOException e) {
            link.close();
        } catch (OutOfMemoryError e) {
            // The client tries again, or fails its call.
            node.starved = true;
            link.close();
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private void host(ServerSession visit, Link control, LinkGreeting greeting, Handshake.Visitor visitor) throws IOException {
        visits.put(greeting.session(), visit);
        boolean begun = false;
        try {
            if (!node.isClosed() && !isExpelled(visit.endpoint)) {
                node.startHeartbeats();
                welcome(control, visitor);
                begun = true;
                visit.listen();
            }
        } finally {
            // Under a referee, what the client holds here stays held until the verdict that its silence brings.
            if (!begun || visit.isOver() || node.settings().referee() == null) {
                end(greeting.session(), visit);
            }
        }
    }

    private void end(long session, ServerSession visit) {
        visits.remove(session, visit);
        visit.close();
        node.sessionEnded(visit);
    }

    private void readmit(Link link, LinkGreeting greeting, Handshake.Visitor visitor) throws IOException {
        try (BlockingTransfer exchange = exchange(link)) {
            exchange.send(visitor.welcome());
            try {
                ServerSession visit = visits.get(greeting.session());
                if (visit == null) {
                    throw ReconnectRefusal.unknown(ReconnectRefusal.Kind.SESSION_OVER);
                }
                ResumableLink line = visit.lineOf(greeting.connection());
                exchange.send(ReconnectRefusal.answer(null));
                line.offer(link);
            } catch (ReconnectRefusal refusal) {
                exchange.send(ReconnectRefusal.answer(refusal));
                throw refusal;
            }
        }
    }

    private void admit(Link link, LinkGreeting greeting, Handshake.Visitor visitor) throws IOException {
        ServerSession visit = visits.get(greeting.session());
        if (visit == null) {
            throw new IOException("the session is over");
        }
        checkDescriptors(link, visitor, !visit.hasConnections());
        ServerSession.Connection connection = visit.admit(link, greeting);
        try {
            welcome(link, visitor);
        } catch (IOException e) {
            connection.close();
        }
    }

    private void checkDescriptors(Link link, Handshake.Visitor visitor, boolean first) throws IOException {
        try {
            if (!(link instanceof MemoryLink)) {
                DescriptorLimit.admitLink(first);
            }
        } catch (OutOfDescriptorsException e) {
            try (BlockingTransfer exchange = exchange(link)) {
                exchange.send(visitor.refusal(e));
            }
            throw e;
        }
    }

    private void welcome(Link link, Handshake.Visitor visitor) throws IOException {
        try (BlockingTransfer exchange = exchange(link)) {
            exchange.send(visitor.welcome());
        }
    }

    private BlockingTransfer exchange(Link link) {
        return new BlockingTransfer(link, node.settings().connectTimeout());
    }

    public void dismissSilent(long now) {
        for (ServerSession visit : visits.values()) {
            if (node.settings().referee() == null && (visit.isSilent(now) || visit.isLeftOver())) {
                visit.close();
            }
        }
    }

    public boolean isExpelled(long member) {
        return expelled.contains(member);
    }

    public void bar(long member) {
        expelled.add(member);
    }

    /** Ends the visits of a member that is barred. */
    public void expel(long member) {
        for (Map.Entry<Long, ServerSession> visit : visits.entrySet()) {
            if (visit.getValue().endpoint == member) {
                visit.getValue().expel();
                end(visit.getKey(), visit.getValue());
            }
        }
    }

    public synchronized void close() {
        for (Link link : List.copyOf(unproven)) {
            link.close();
        }
        for (ServerSession visit : visits.values()) {
            visit.close();
        }
    }
}
