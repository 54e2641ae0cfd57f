package jp.spi.control;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlMessage.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A node's or a rank agent's connection to the launcher's {@link ControlHub}. It begins as a link of its own. In a large job it then
 * moves to a {@link ControlRelay}, and comes back to the launcher for good if that goes or falls silent. No message is lost by either.
 */
public final class ControlUplink implements ControlSender, Closeable {
    private static final long RETRY_NANOS = 200_000_000;
    private static final long LOOK_MILLIS = 200;

    // The numbers of a client's routes. The first has 0.
    private static final int THROUGH_RELAY = 1;
    private static final int BACK_AT_LAUNCHER = 2;

    /** What {@link Kind#RELAYS} says. */
    private record Tree(JobTicket ticket, FaultPolicy faults, int children, ListenAddresses own, List<String> gate) {}

    private final JobTicket ticket;
    private final int client;
    private final ControlLink first;
    private final MessageSequence sequence;

    private volatile @Nullable Tree tree;
    private volatile @Nullable ControlRelay relay;
    private volatile long patienceMillis;

    // Written under this object's lock.
    private volatile ControlLink link;
    private int route;
    private boolean returning;
    private boolean refused;
    private volatile boolean closed;

    // A relay has a thread that reads ahead, since its children must not wait for its owner. Guarded by the list.
    private final List<ControlMessage> readAhead = new ArrayList<>();
    private @Nullable Throwable readFailure;

    /** Takes a link that has come through the launcher's gate with this ticket. */
    public ControlUplink(JobTicket ticket, int client, ControlLink link) {
        this.ticket = ticket;
        this.client = client;
        this.link = link;
        first = link;
        sequence = new MessageSequence(client);
    }

    /** The address of the launcher's gate that worked. */
    public String address() {
        return first.address();
    }

    /** Whether {@link #enter} still works once the job has started. */
    public boolean canEnterLater() {
        return tree != null;
    }

    /** Opens another link to the launcher, for plain bytes. */
    public ControlLink enter(int guest) throws IOException {
        Tree known = tree;
        return known == null ? ticket.enter(List.of(address()), guest) : known.ticket.enter(known.gate, guest);
    }

    @Override
    public void send(ControlMessage message) {
        synchronized (sequence) {
            sequence.send(message, link);
        }
    }

    void passUp(ControlEnvelope envelope) {
        link.send(envelope);
    }

    /** Makes {@link #receive} throw {@link SocketTimeoutException} after so long a silence. */
    public synchronized void expectBeats(long limitMillis) throws IOException {
        patienceMillis = limitMillis;
        link.expectBeats(limitMillis);
    }

    /** One thread at a time receives. */
    public ControlMessage receive() throws IOException {
        Tree known = tree;
        if (known != null && known.children > 0) {
            return takeReadAhead();
        }
        ControlMessage message = read();
        if (message.kind() != Kind.RELAYS) {
            return message;
        }
        joinTree(message);
        return receive();
    }

    private ControlMessage read() throws IOException {
        while (true) {
            ControlLink current = link;
            ControlEnvelope envelope;
            try {
                envelope = current.receiveEnvelope();
            } catch (SocketTimeoutException e) {
                throw e;
            } catch (IOException e) {
                awaitReplacement(current, e);
                continue;
            }
            ControlMessage message = envelope.message();
            if (envelope.client() != client) {
                ControlRelay own = relay;
                if (own != null) {
                    own.passDown(envelope);
                }
            } else if (message.kind() == Kind.EXPELLED) {
                throw new IOException("the launcher has closed the connection");
            } else if (sequence.accept(envelope, current)) {
                if (message.kind() != Kind.MOVE) {
                    return message;
                }
                new JobThread("jp-control-move") {
                    @Override
                    public void run() {
                        move(message.texts());
                    }
                }.start();
            }
        }
    }

    private void joinTree(ControlMessage order) throws IOException {
        List<String> texts = order.texts();
        int ports = 1 + FaultPolicy.TEXTS;
        Tree joined = new Tree(
                ticket.saltedWith(HexFormat.of().parseHex(texts.get(0))),
                FaultPolicy.of(texts.subList(1, ports)),
                (int) order.number(),
                new ListenAddresses(
                        List.of(new Subnet(first.localAddress(), 0)),
                        Integer.parseInt(texts.get(ports)),
                        Integer.parseInt(texts.get(ports + 1))),
                texts.subList(ports + 2, texts.size()));
        tree = joined;
        watch(first);
        if (joined.children > 0) {
            new JobThread("jp-control-relay") {
                @Override
                public void run() {
                    readAll();
                }
            }.start();
        }
    }

    private void watch(ControlLink watched) throws IOException {
        watched.watch(Objects.requireNonNull(tree).faults.relayPatienceMillis(), new ControlLink.BeatWatcher() {
            @Override
            public void beaten() {
                ControlRelay own = relay;
                if (own != null) {
                    own.beat();
                }
            }

            @Override
            public void silent() {
                startReturn();
            }
        });
        watched.expectBeats(patienceMillis);
    }

    private void readAll() {
        try {
            while (true) {
                ControlMessage message = read();
                synchronized (readAhead) {
                    readAhead.add(message);
                    readAhead.notifyAll();
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            synchronized (readAhead) {
                readFailure = e;
                readAhead.notifyAll();
            }
        }
    }

    private ControlMessage takeReadAhead() throws IOException {
        synchronized (readAhead) {
            while (readAhead.isEmpty()) {
                if (readFailure instanceof IOException broken) {
                    throw broken;
                } else if (readFailure instanceof RuntimeException unchecked) {
                    throw unchecked;
                } else if (readFailure instanceof Error error) {
                    throw error;
                }
                try {
                    readAhead.wait();
                } catch (InterruptedException e) {
                    // A program that interrupts every thread does not mean this one.
                }
            }
            return readAhead.remove(0);
        }
    }

    /** Goes to the parent's gate, if it has one, and then opens one for the children. */
    private void move(List<String> parentsGate) {
        Tree known = Objects.requireNonNull(tree);
        ControlLink entered = null;
        try {
            if (!parentsGate.isEmpty()) {
                entered = known.ticket.enter(parentsGate, client);
                entered.expectBeats(known.faults.relayPatienceMillis());
                attach(entered, THROUGH_RELAY);
            }
        } catch (IOException e) {
            if (entered != null) {
                // The launcher may have taken that route already, and would take its closing for this client's end.
                returnToLauncher();
                entered.close();
            }
        }
        if (known.children > 0) {
            send(new ControlMessage(Kind.GATE, 0, openGate(known)));
        }
    }

    private List<String> openGate(Tree known) {
        try {
            ControlRelay opened = new ControlRelay(client, known.children, known.faults, this, known.ticket, known.own);
            relay = opened;
            if (closed) {
                opened.close();
            }
            return opened.addresses();
        } catch (IOException e) {
            // The children stay with the launcher.
            return List.of();
        }
    }

    private synchronized void startReturn() {
        if (route == THROUGH_RELAY && !returning && !closed) {
            try {
                new JobThread("jp-control-return") {
                    @Override
                    public void run() {
                        returnToLauncher();
                    }
                }.start();
                returning = true;
            } catch (OutOfMemoryError e) {
                // This is asked again while the relay stays away.
            }
        }
    }

    /** The old link stays in use meanwhile, since its relay may only have paused. */
    private void returnToLauncher() {
        while (!closed) {
            ControlLink entered = null;
            try {
                entered = enter(client);
                attach(entered, BACK_AT_LAUNCHER);
                return;
            } catch (IOException | OutOfMemoryError e) {
                if (entered != null) {
                    entered.close();
                }
                synchronized (this) {
                    refused = entered != null || e.getCause() instanceof ConnectException;
                    notifyAll();
                }
                Thread.interrupted();
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    private void attach(ControlLink fresh, int number) throws IOException {
        fresh.send(sequence.unnumbered(Kind.HELLO, number));
        for (Kind answer = fresh.receive().kind();
                answer != Kind.ATTACHED;
                answer = fresh.receive().kind()) {
            if (answer == Kind.EXPELLED) {
                throw new IOException("the launcher has closed the connection");
            }
        }
        ControlLink old;
        synchronized (this) {
            watch(fresh);
            old = closed ? fresh : link;
            link = fresh;
            route = number;
            notifyAll();
        }
        old.close();
        // What was on its way for the children is lost with the old link, so they too need new routes.
        closeRelay();
        sequence.sendAgain(fresh);
    }

    private synchronized void awaitReplacement(ControlLink broken, IOException cause) throws IOException {
        for (long waited = 0; link == broken; waited += LOOK_MILLIS) {
            if (route != THROUGH_RELAY || refused || closed) {
                throw cause;
            }
            if (patienceMillis > 0 && waited >= patienceMillis) {
                throw new SocketTimeoutException("the launcher cannot be reached");
            }
            startReturn();
            try {
                wait(LOOK_MILLIS);
            } catch (InterruptedException e) {
                // As in takeReadAhead.
            }
        }
    }

    /** Goes on relaying until the clients below have closed their links, but no longer than this. */
    public void outlastChildren(long millis) {
        ControlRelay own = relay;
        try {
            if (own != null) {
                own.awaitChildrenGone(millis);
            }
        } catch (InterruptedException e) {
            // Those that are left go back to the launcher.
        }
    }

    private void closeRelay() {
        ControlRelay own = relay;
        if (own != null) {
            own.close();
        }
    }

    /** Ends a send or receive that is under way. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        link.close();
        closeRelay();
    }
}
