package jp.spi.control;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jp.internal.cluster.JobThread;
import jp.internal.cluster.NodeTree;
import jp.spi.control.ControlMessage.Kind;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's end of the {@link ControlUplink}s of all nodes, or of all rank agents. With relays, it keeps links to client 0 and to
 * that one's children in the {@link NodeTree}, and each other client moves to its parent.
 */
public final class ControlHub implements Closeable {
    /** Its methods run on the threads that read the links. Each client's messages come one at a time. */
    public interface Listener {
        void joined(int client, Channel channel);

        void received(int client, ControlMessage message);

        /** Its connection has been closed, at either end. */
        void left(int client);

        /** It has not answered its relay for the time-out. This can be said more than once. */
        default void silent(int client) {}
    }

    private static final int SALT_BYTES = 32;

    /** The launcher's three gates, node 0's gate for prints, and multicast. */
    private static final int OTHER_PORTS = 5;

    private final int clientCount;
    private final FaultPolicy faults;
    private final Listener listener;
    private final CountDownLatch closed = new CountDownLatch(1);

    // Guarded by this.
    private final Map<Integer, Channel> channels = new HashMap<>();
    private final List<String> treeTexts = new ArrayList<>();

    /** For clients that come back. Null without relays. */
    private @Nullable ControlAcceptor gate;

    public ControlHub(int clientCount, FaultPolicy faults, Listener listener) {
        this.clientCount = clientCount;
        this.faults = faults;
        this.listener = listener;
    }

    /**
     * Uses relays, if the job is large enough and has ports to spare. This must come before the first client.
     *
     * @param guests takes the links of {@link ControlUplink#enter} that have negative numbers
     */
    public synchronized void useRelays(JobTicket ticket, ListenAddresses where, ControlAcceptor.Host guests) {
        int ports = where.lastPort() - where.firstPort() + 1;
        if (!NodeTree.hasChildren(1, clientCount) || (where.lastPort() > 0 && ports < 2 * clientCount + OTHER_PORTS)) {
            return;
        }
        // This gate is open while the program runs, whose child processes have the job's own ticket.
        byte[] salt = Entropy.bytes(SALT_BYTES);
        try {
            gate = new ControlAcceptor(ticket.saltedWith(salt), where, (client, link) -> {
                if (client < 0) {
                    guests.serve(client, link);
                } else {
                    read(client, new Outlet(client, link));
                }
            });
        } catch (IOException e) {
            // Every client keeps its own link.
            return;
        }
        treeTexts.add(HexFormat.of().formatHex(salt));
        treeTexts.addAll(faults.texts());
        treeTexts.addAll(List.of(Integer.toString(where.firstPort()), Integer.toString(where.lastPort())));
        thread(this::beatRelays).start();
    }

    private static Thread thread(Runnable work) {
        return new JobThread("jp-hub") {
            @Override
            public void run() {
                work.run();
            }
        };
    }

    /** Keeps the clients with their relays while the launcher's own beats rest, as during the start. */
    private void beatRelays() {
        try {
            while (!closed.await(faults.beatMillis(), TimeUnit.MILLISECONDS)) {
                relays().forEach(Channel::beat);
            }
        } catch (InterruptedException e) {
            throw new AssertionError("Nothing interrupts this thread", e);
        }
    }

    private synchronized List<Channel> relays() {
        return channels.values().stream().filter(channel -> channel.relaying).toList();
    }

    /** Takes a client's first link, and reads it until it is closed or replaced. */
    public void serve(int client, ControlLink link) {
        Channel channel = new Channel(client);
        Outlet outlet = new Outlet(client, link);
        List<String> texts;
        synchronized (this) {
            if (client >= clientCount || channels.putIfAbsent(client, channel) != null) {
                link.close();
                return;
            }
            channel.outlet = outlet;
            texts = new ArrayList<>(treeTexts);
            if (gate != null) {
                texts.addAll(Subnet.nearFirst(
                        gate.addresses(), List.of(new Subnet(link.localAddress(), Integer.MAX_VALUE))));
            }
        }
        if (!texts.isEmpty()) {
            channel.send(new ControlMessage(Kind.RELAYS, childrenOf(client).size(), texts));
            synchronized (this) {
                channel.awaitsMove = client > 0;
            }
            moveIfDue(client);
        }
        listener.joined(client, channel);
        read(client, outlet);
    }

    /** Client 0 relays for nobody. */
    private List<Integer> childrenOf(int client) {
        List<Integer> neighbours = NodeTree.neighboursOf(client, clientCount);
        return client == 0 ? List.of() : neighbours.subList(1, neighbours.size());
    }

    private synchronized @Nullable Channel channelOf(int client) {
        return channels.get(client);
    }

    /** A client moves once its parent has, so that a relay with children changes its route only after a fault. */
    private void moveIfDue(int client) {
        Channel channel;
        List<String> target = List.of();
        synchronized (this) {
            channel = channels.get(client);
            if (channel == null || !channel.awaitsMove) {
                return;
            }
            if (NodeTree.parentOf(client) > 0) {
                Channel parent = channels.get(NodeTree.parentOf(client));
                if (parent == null || parent.ownGate == null) {
                    return;
                }
                target = parent.relaying ? parent.ownGate : target;
            }
            channel.awaitsMove = false;
        }
        channel.send(new ControlMessage(Kind.MOVE, 0, target));
    }

    private void read(int client, Outlet outlet) {
        try (ControlLink link = outlet.link) {
            while (true) {
                ControlEnvelope envelope = link.receiveEnvelope();
                Channel from = channelOf(envelope.client());
                if (from != null && envelope.message().kind() == Kind.HELLO) {
                    from.attach(outlet, envelope.message().number());
                } else if (from != null) {
                    from.receive(envelope);
                }
            }
        } catch (IOException e) {
            Channel own = channelOf(client);
            if (own != null && own.outlet == outlet) {
                own.end();
            }
        }
    }

    /** Takes no client back any more. */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (gate != null) {
            gate.close();
        }
    }

    /** A link to one client, which may also carry the messages of those below it. */
    private final class Outlet implements MessageSequence.Route {
        final int client;
        final ControlLink link;

        /** The messages for a whole branch could fill the buffers of a frozen relay, and must not block the launcher. */
        private volatile Executor writer = Runnable::run;

        Outlet(int client, ControlLink link) {
            this.client = client;
            this.link = link;
        }

        void writeInBackground() {
            writer = new ThreadPoolExecutor(
                    0,
                    1,
                    faults.timeoutMillis(),
                    TimeUnit.MILLISECONDS,
                    new LinkedBlockingQueue<>(),
                    ControlHub::thread);
        }

        @Override
        public void send(ControlEnvelope envelope) {
            writer.execute(() -> link.send(envelope));
        }

        void beat() {
            writer.execute(link::beat);
        }
    }

    /** The launcher's connection to one client, by whichever route. */
    public final class Channel implements ControlSender {
        private final int client;
        private final MessageSequence sequence;
        private final Object receiving = new Object();

        // Written under the hub's lock. There is no outlet while the client's relay is gone, or once it has ended.
        private volatile @Nullable Outlet outlet;
        private long route;
        private boolean awaitsMove;
        private @Nullable List<String> ownGate;
        private boolean relaying;
        private boolean ended;

        private Channel(int client) {
            this.client = client;
            sequence = new MessageSequence(client);
        }

        @Override
        public void send(ControlMessage message) {
            sequence.send(message, this::sendIfReachable);
        }

        private void sendIfReachable(ControlEnvelope envelope) {
            Outlet way = outlet;
            if (way != null) {
                way.send(envelope);
            }
        }

        /** Whether anything has come since the last time that this was asked. A relay answers for its clients until it says otherwise. */
        public boolean wasHeard() {
            Outlet way = outlet;
            return way != null && (way.client != client || way.link.wasHeard());
        }

        /** A client with a relay gets its beats from that. */
        public void beat() {
            Outlet way = outlet;
            if (way != null && way.client == client) {
                way.beat();
            }
        }

        /** Whether its messages pass through that client. */
        public boolean isRelayedBy(int other) {
            Outlet way = outlet;
            for (int above = client; way != null && above != way.client; ) {
                above = NodeTree.parentOf(above);
                if (above == other) {
                    return true;
                }
            }
            return false;
        }

        private void attach(Outlet fresh, long number) {
            synchronized (sequence) {
                boolean welcome;
                synchronized (ControlHub.this) {
                    Channel parent = fresh.client == client ? null : channels.get(NodeTree.parentOf(client));
                    if (number <= route || (parent != null && (!parent.relaying || parent.outlet != fresh))) {
                        return;
                    }
                    welcome = !ended;
                    if (welcome) {
                        loseRoute();
                        route = number;
                        outlet = fresh;
                    }
                }
                fresh.send(sequence.unnumbered(welcome ? Kind.ATTACHED : Kind.EXPELLED, 0));
                sequence.sendAgain(this::sendIfReachable);
            }
        }

        private void loseRoute() {
            for (int child : childrenOf(client)) {
                Channel below = channels.get(child);
                if (below != null && below.isRelayedBy(client)) {
                    below.loseRoute();
                }
            }
            outlet = null;
            relaying = false;
        }

        private void receive(ControlEnvelope envelope) {
            ControlMessage message = envelope.message();
            synchronized (receiving) {
                if (!sequence.accept(envelope, this::sendIfReachable)) {
                    return;
                }
                switch (message.kind()) {
                    case GATE -> opened(message.texts());
                    case DROPPED, UNANSWERED -> reportedOn((int) message.number(), message.kind());
                    default -> listener.received(client, message);
                }
            }
        }

        private void opened(List<String> addresses) {
            synchronized (ControlHub.this) {
                Outlet way = outlet;
                ownGate = addresses;
                relaying = way != null && !addresses.isEmpty();
                if (way != null && way.client == client) {
                    way.writeInBackground();
                }
            }
            childrenOf(client).forEach(ControlHub.this::moveIfDue);
        }

        /** A child that has come back to the launcher has closed its old link itself. */
        private void reportedOn(int child, Kind news) {
            Channel below = channelOf(child);
            if (below == null || !below.isRelayedBy(client)) {
                return;
            }
            if (news == Kind.DROPPED) {
                below.end();
            } else {
                listener.silent(child);
            }
        }

        private void end() {
            synchronized (ControlHub.this) {
                if (ended) {
                    return;
                }
                ended = true;
                loseRoute();
            }
            listener.left(client);
        }

        /** Ends the connection for good, and does not block. The clients that it has relayed for can come back. */
        public void close() {
            Outlet way = outlet;
            end();
            if (way != null && way.client == client) {
                way.link.close();
            } else if (way != null) {
                way.send(sequence.unnumbered(Kind.EXPELLED, 0));
            }
        }
    }
}
