package karmi.reference.internal;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.internal.Descriptors;
import karmi.transport.internal.Exchange;
import karmi.transport.internal.Handshake;
import karmi.transport.internal.MemoryLink;
import karmi.transport.internal.OutOfDescriptors;
import karmi.transport.internal.OwnThread;
import org.jspecify.annotations.Nullable;

/** Takes the links that listeners accept, and lets in those that prove the secret. Each gets a thread meanwhile. */
final class Doorman implements Consumer<Link> {
    private final Node node;
    private final Map<Long, Visit> visits = new ConcurrentHashMap<>();

    /** The members that a referee has expelled. */
    private final Set<Long> expelled = ConcurrentHashMap.newKeySet();

    /** Oldest first, which is closed when there are too many, so silent ones keep no one out. Guarded by this. */
    private final Set<Link> unproven = new LinkedHashSet<>();

    Doorman(Node node) {
        this.node = node;
    }

    @Override
    public void accept(Link link) {
        accept(link, null);
    }

    synchronized void accept(Link link, @Nullable Entrance entrance) {
        if (node.isClosed()) {
            link.close();
            return;
        }
        if (unproven.size() >= node.settings().unproven()) {
            Link oldest = unproven.iterator().next();
            unproven.remove(oldest);
            oldest.close();
        }
        new OwnThread("karmi-control " + node.name(), true) {
            @Override
            public void run() {
                receive(link, entrance);
            }
        }.start();
        unproven.add(link);
    }

    private void receive(Link link, @Nullable Entrance entrance) {
        try {
            Handshake.Visitor visitor;
            try (Exchange exchange = exchange(link)) {
                visitor = node.settings().handshake().challenge(exchange);
            } finally {
                synchronized (this) {
                    unproven.remove(link);
                }
            }
            Greeting greeting = Greeting.from(visitor.greeting());
            if (greeting.member() >= 0 && greeting.member() != node.id) {
                throw new IOException("all members have the secret, but this link was meant for another");
            }
            if (greeting.again()) {
                readmit(link, greeting, visitor);
            } else if (greeting.connection() == Greeting.CONTROL) {
                checkDescriptors(link, visitor, true);
                host(new Visit(node, link, greeting.endpoint(), entrance), link, greeting, visitor);
            } else {
                admit(link, greeting, visitor);
            }
        } catch (IOException e) {
            link.close();
        } catch (OutOfMemoryError e) {
            // The client tries again, or fails its call.
            node.housekeeper.starved = true;
            link.close();
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private void host(Visit visit, Link control, Greeting greeting, Handshake.Visitor visitor) throws IOException {
        visits.put(greeting.session(), visit);
        boolean begun = false;
        try {
            if (!node.isClosed() && !isExpelled(visit.endpoint)) {
                node.housekeeper.needed();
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

    private void end(long session, Visit visit) {
        visits.remove(session, visit);
        visit.close();
        node.strands.left(visit);
    }

    private void readmit(Link link, Greeting greeting, Handshake.Visitor visitor) throws IOException {
        try (Exchange exchange = exchange(link)) {
            exchange.send(visitor.welcome());
            try {
                Visit visit = visits.get(greeting.session());
                if (visit == null) {
                    throw Refusal.unknown(Refusal.Kind.SESSION_OVER);
                }
                Line line = visit.lineOf(greeting.connection());
                exchange.send(Refusal.answer(null));
                line.offer(link);
            } catch (Refusal refusal) {
                exchange.send(Refusal.answer(refusal));
                throw refusal;
            }
        }
    }

    private void admit(Link link, Greeting greeting, Handshake.Visitor visitor) throws IOException {
        Visit visit = visits.get(greeting.session());
        if (visit == null) {
            throw new IOException("the session is over");
        }
        checkDescriptors(link, visitor, !visit.hasConnections());
        ServerConnection connection = visit.admit(link, greeting);
        try {
            welcome(link, visitor);
        } catch (IOException e) {
            connection.close();
        }
    }

    private void checkDescriptors(Link link, Handshake.Visitor visitor, boolean first) throws IOException {
        try {
            if (!(link instanceof MemoryLink)) {
                Descriptors.admitLink(first);
            }
        } catch (OutOfDescriptors e) {
            try (Exchange exchange = exchange(link)) {
                exchange.send(visitor.refusal(e));
            }
            throw e;
        }
    }

    private void welcome(Link link, Handshake.Visitor visitor) throws IOException {
        try (Exchange exchange = exchange(link)) {
            exchange.send(visitor.welcome());
        }
    }

    private Exchange exchange(Link link) {
        return new Exchange(link, node.settings().connectTimeout());
    }

    void dismissSilent(long now) {
        for (Visit visit : visits.values()) {
            if (node.settings().referee() == null && (visit.isSilent(now) || visit.isLeftOver())) {
                visit.close();
            }
        }
    }

    boolean isExpelled(long member) {
        return expelled.contains(member);
    }

    void bar(long member) {
        expelled.add(member);
    }

    /** Ends the visits of a member that is barred. */
    void expel(long member) {
        for (Map.Entry<Long, Visit> visit : visits.entrySet()) {
            if (visit.getValue().endpoint == member) {
                visit.getValue().expel();
                end(visit.getKey(), visit.getValue());
            }
        }
    }

    synchronized void close() {
        for (Link link : List.copyOf(unproven)) {
            link.close();
        }
        for (Visit visit : visits.values()) {
            visit.close();
        }
    }
}
