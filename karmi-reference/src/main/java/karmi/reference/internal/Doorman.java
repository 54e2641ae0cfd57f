package karmi.reference.internal;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.internal.Exchange;
import karmi.transport.internal.Handshake;
import karmi.transport.internal.OwnThread;

/** Takes the links that listeners accept, and lets in those that prove the secret. Each gets a thread meanwhile. */
final class Doorman implements Consumer<Link> {
    /** When more links than this have yet to prove themselves, the oldest is closed, so silent ones keep no one out. */
    static final int MOST_UNPROVEN = 256;

    private final Node node;
    private final Map<Long, Visit> visits = new ConcurrentHashMap<>();

    /** Oldest first. Guarded by this. */
    private final Set<Link> unproven = new LinkedHashSet<>();

    Doorman(Node node) {
        this.node = node;
    }

    @Override
    public synchronized void accept(Link link) {
        if (node.isClosed()) {
            link.close();
            return;
        }
        if (unproven.size() == MOST_UNPROVEN) {
            Link oldest = unproven.iterator().next();
            unproven.remove(oldest);
            oldest.close();
        }
        new OwnThread("karmi-control " + node.name(), true) {
            @Override
            public void run() {
                receive(link);
            }
        }.start();
        unproven.add(link);
    }

    private void receive(Link link) {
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
            if (greeting.connection() == Greeting.CONTROL) {
                host(link, greeting, visitor);
            } else {
                admit(link, greeting, visitor);
            }
        } catch (IOException e) {
            link.close();
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private void host(Link control, Greeting greeting, Handshake.Visitor visitor) throws IOException {
        Visit visit = new Visit(node, control, greeting.endpoint());
        visits.put(greeting.session(), visit);
        try {
            if (!node.isClosed()) {
                welcome(control, visitor);
                visit.listen();
            }
        } finally {
            visits.remove(greeting.session());
            visit.close();
            node.strands.left(visit);
        }
    }

    private void admit(Link link, Greeting greeting, Handshake.Visitor visitor) throws IOException {
        Visit visit = visits.get(greeting.session());
        if (visit == null) {
            throw new IOException("the session is over");
        }
        ServerConnection connection = visit.admit(link, greeting);
        try {
            welcome(link, visitor);
        } catch (IOException e) {
            connection.close();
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

    synchronized void close() {
        for (Link link : List.copyOf(unproven)) {
            link.close();
        }
        for (Visit visit : visits.values()) {
            visit.close();
        }
    }
}
