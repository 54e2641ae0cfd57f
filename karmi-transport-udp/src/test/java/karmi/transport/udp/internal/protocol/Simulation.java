package karmi.transport.udp.internal.protocol;

import static org.assertj.core.api.Assertions.fail;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** Two protocols, their users, a network and a clock, all decided by one seed. */
final class Simulation {
    static final long MICROSECOND = 1_000;
    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1_000_000_000;
    static final long MINUTE = 60 * SECOND;

    private static final int MOST_EVENTS = 5_000_000;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sent(long time, End from, byte[] bytes) {
        byte kind() {
            return bytes[DatagramFormat.KIND_AT];
        }
    }

    private record Event(long time, long number, Runnable action) {}

    final SplittableRandom random;
    final SharedLinkBudget budget;
    final End client = new End(1);
    final End server = new End(2);
    final List<Sent> log = new ArrayList<>();

    double loss;
    double duplication;
    double reordering;
    long delay = 50 * MICROSECOND;

    /** If not 0, each direction has a bottleneck with a queue of {@link #queueNanos}, and drops what does not fit. */
    long nanosPerByte;

    long queueNanos;
    int overflows;
    long now;

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::number));
    private final ByteBuffer out = ByteBuffer.allocate(DatagramFormat.LARGEST);
    private final ByteBuffer buffer = ByteBuffer.allocate(100_000);
    private long eventCount;

    Simulation(long seed, long memory) {
        random = new SplittableRandom(seed);
        budget = new SharedLinkBudget(memory);
    }

    /** A protocol and its user, who writes a known pattern and checks what it reads. */
    final class End {
        ReliableStream protocol;
        int largestDatagram = 1472;
        int largestWindow = 1 << 20;

        /** How much the user wants to have written. */
        long goal;

        long written;
        long read;
        boolean reading = true;
        boolean closeWhenWritten;

        private final int salt;
        private long busyUntil;

        private End(int salt) {
            this.salt = salt;
        }

        End other() {
            return this == client ? server : client;
        }

        private byte pattern(long offset) {
            return (byte) (((offset + salt) * 0x9E37_79B9_7F4A_7C15L) >>> 56);
        }

        boolean is(StreamState state) {
            return protocol != null && protocol.state() == state;
        }

        void receive(byte[] bytes) {
            ByteBuffer datagram = ByteBuffer.wrap(bytes);
            if (protocol == null) {
                if (bytes[DatagramFormat.KIND_AT] == DatagramFormat.OPEN) {
                    protocol = ReliableStream.server(
                            datagram, random.nextInt(), budget, largestDatagram, largestWindow, now);
                }
            } else if (reading && !protocol.isClosed() && random.nextBoolean()) {
                protocol.receive(datagram, someRoom(), now);
                check();
            } else {
                protocol.receive(datagram, null, now);
            }
            act();
        }

        private ByteBuffer someRoom() {
            return buffer.clear().limit(1 + random.nextInt(random.nextBoolean() ? 2000 : buffer.capacity()));
        }

        private void check() {
            for (int i = 0; i < buffer.position(); i++) {
                if (buffer.get(i) != other().pattern(read++)) {
                    fail("Byte %d is wrong", read - 1);
                }
            }
        }

        /** Reads and writes what it can, and sends what is due. */
        void act() {
            if (protocol == null) {
                return;
            }
            while (reading && !protocol.isClosed() && protocol.hasBytes()) {
                protocol.read(someRoom());
                check();
            }
            while (written < goal && protocol.peerReads() && !protocol.isClosed() && write()) {
                flush();
            }
            if (closeWhenWritten && written == goal && !is(StreamState.OPENING) && !protocol.isClosed()) {
                protocol.close();
            }
            flush();
        }

        private boolean write() {
            boolean room = protocol.hasRoom();
            int length = (int) Math.min(goal - written, room ? random.nextInt(100, buffer.capacity()) : 2000);
            buffer.clear();
            for (int i = 0; i < length; i++) {
                buffer.put(pattern(written + i));
            }
            int taken = protocol.write(buffer.flip());
            if (room && taken == 0) {
                fail("There was room, but nothing was taken");
            }
            written += taken;
            return taken > 0;
        }

        private void flush() {
            while (protocol.next(out, now)) {
                byte[] bytes = new byte[out.remaining()];
                out.get(bytes);
                if (bytes.length > Math.min(largestDatagram, other().largestDatagram)) {
                    fail("A datagram has %d bytes", bytes.length);
                }
                log.add(new Sent(now, this, bytes));
                transmit(bytes);
            }
        }

        private void transmit(byte[] bytes) {
            long departure = Math.max(now, busyUntil) + nanosPerByte * bytes.length;
            if (departure - now > queueNanos) {
                overflows++;
                return;
            }
            busyUntil = departure;
            for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
                if (random.nextDouble() >= loss) {
                    long late = random.nextDouble() < reordering ? random.nextLong(delay << random.nextInt(8)) : 0;
                    at(departure + delay + late, () -> other().receive(bytes));
                }
            }
        }

        void send(long bytes) {
            goal += bytes;
            act();
        }

        private long deadline() {
            return protocol == null ? ReliableStream.NEVER : protocol.deadline();
        }
    }

    Simulation connect() {
        client.protocol =
                ReliableStream.client(random.nextInt(), budget, client.largestDatagram, client.largestWindow, now);
        client.act();
        until("the link is open", () -> !client.is(StreamState.OPENING));
        return this;
    }

    void at(long time, Runnable action) {
        events.add(new Event(time, eventCount++, action));
    }

    void pass(long nanos) {
        boolean[] passed = {false};
        at(now + nanos, () -> passed[0] = true);
        until("the time has passed", () -> passed[0]);
    }

    /** Runs until the condition holds, for a simulated day at most. */
    void until(String what, BooleanSupplier condition) {
        long limit = now + 24 * 60 * MINUTE;
        for (int steps = 0; !condition.getAsBoolean(); steps++) {
            End sooner = client.deadline() <= server.deadline() ? client : server;
            boolean timer = events.isEmpty() || sooner.deadline() < events.element().time;
            now = Math.max(now, timer ? sooner.deadline() : events.element().time);
            if (now > limit || steps > MOST_EVENTS) {
                fail("Still not so after %d events: %s", steps, what);
            }
            if (timer) {
                sooner.protocol.tick(now);
                sooner.act();
            } else {
                events.remove().action.run();
            }
        }
    }

    void untilAllIsRead() {
        until("all is read", () -> server.read == client.goal && client.read == server.goal);
    }
}
