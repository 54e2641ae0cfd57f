package jp.spi.control;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jp.internal.cluster.NodeTree;
import jp.spi.control.ControlMessage.Kind;

/**
 * Stands in for the launcher toward a client's children in the {@link NodeTree}. It passes their messages on, and beats them
 * whenever it is beaten itself. Of their echoes it reports only those that stay out for the time-out.
 */
final class ControlRelay implements ControlAcceptor.Host {
    private final int self;
    private final FaultPolicy faults;
    private final ControlUplink uplink;
    private final AtomicReferenceArray<ControlLink> children = new AtomicReferenceArray<>(NodeTree.FAN_OUT);
    private final AtomicInteger expected;
    private final ControlAcceptor gate;
    private volatile boolean closed;

    // Only the thread that reads the uplink uses these.
    private final long[] silentMillis = new long[NodeTree.FAN_OUT];
    private long lastBeat = System.nanoTime();

    ControlRelay(
            int self, int childCount, FaultPolicy faults, ControlUplink uplink, JobTicket ticket, ListenAddresses where)
            throws IOException {
        this.self = self;
        this.faults = faults;
        this.uplink = uplink;
        expected = new AtomicInteger(childCount);
        gate = new ControlAcceptor(ticket, where, this);
    }

    List<String> addresses() {
        return gate.addresses();
    }

    private int placeOf(int child) {
        return child - NodeTree.FAN_OUT * self - 1;
    }

    @Override
    public void serve(int child, ControlLink link) {
        children.set(placeOf(child), link);
        try (link) {
            if (expected.decrementAndGet() == 0) {
                gate.close();
            }
            while (!closed) {
                uplink.passUp(link.receiveEnvelope());
            }
        } catch (IOException e) {
            if (!closed) {
                uplink.send(ControlMessage.of(Kind.DROPPED, child));
            }
        } catch (OutOfMemoryError e) {
            // The child goes back to the launcher.
        } finally {
            synchronized (this) {
                children.set(placeOf(child), null);
                notifyAll();
            }
        }
    }

    void passDown(ControlEnvelope envelope) {
        ControlLink link = children.get(placeOf(NodeTree.nextDown(0, self, envelope.client(), envelope.client() + 1)));
        if (link != null) {
            link.send(envelope);
        }
    }

    /** Allocates nothing while all answer. Silence counts from a beat, and a longer gap between two is a pause at or above this process. */
    void beat() {
        long now = System.nanoTime();
        long passed = Math.min((now - lastBeat) / 1_000_000, 2 * faults.beatMillis());
        lastBeat = now;
        for (int place = 0; place < silentMillis.length; place++) {
            ControlLink link = children.get(place);
            if (link != null && link.wasHeard()) {
                silentMillis[place] = 0;
                link.beat();
            } else if (link != null) {
                silentMillis[place] += passed;
                if (silentMillis[place] > faults.timeoutMillis()) {
                    uplink.send(ControlMessage.of(Kind.UNANSWERED, place - placeOf(0)));
                }
            }
        }
    }

    synchronized void awaitChildrenGone(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (int place = 0; place < children.length(); place++) {
            while (children.get(place) != null && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        }
    }

    /** The children that are left go back to the launcher. */
    void close() {
        closed = true;
        gate.close();
        for (int place = 0; place < children.length(); place++) {
            ControlLink link = children.get(place);
            if (link != null) {
                link.close();
            }
        }
    }
}
