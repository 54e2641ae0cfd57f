package karmi.reference.spi.cache;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import karmi.reference.internal.cache.PositiveClock;
import karmi.transport.spi.MiddlewareThread;

/** Invalidates by a call to each reader. Each has a thread, so the calls overlap, and one that is frozen holds up no other. */
public final class CallInvalidator implements Invalidator {
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** The call itself. */
    public interface Messenger {
        /** Returns once the reader has invalidated these objects, or throws. */
        void invalidate(int reader, long[] objectNumbers);
    }

    private final Messenger messenger;
    private final Map<Integer, ReaderSender> senders = new ConcurrentHashMap<>();

    public CallInvalidator(Messenger messenger) {
        this.messenger = messenger;
    }

    @Override
    public void send(InvalidationRound round) {
        for (int reader : round.pending()) {
            send(round, reader);
        }
    }

    /** Tells one of the round's readers. */
    public void send(InvalidationRound round, int reader) {
        ReaderSender sender;
        do {
            sender = senders.computeIfAbsent(reader, ReaderSender::new);
        } while (!sender.add(round));
    }

    private final class ReaderSender {
        private final int reader;

        // Guarded by this.
        private final List<InvalidationRound> rounds = new ArrayList<>();
        private boolean running;
        private boolean retired;

        ReaderSender(int reader) {
            this.reader = reader;
        }

        /** Returns false if a new sender is needed. */
        synchronized boolean add(InvalidationRound round) {
            if (retired) {
                return false;
            }
            rounds.removeIf(old -> !old.isPending(reader));
            rounds.add(round);
            notifyAll();
            if (!running) {
                try {
                    new MiddlewareThread("karmi-invalidator", true) {
                        @Override
                        public void run() {
                            deliverAll();
                        }
                    }.start();
                    running = true;
                } catch (OutOfMemoryError noThread) {
                    // The lease runs out by itself.
                    rounds.clear();
                }
            }
            return true;
        }

        private void deliverAll() {
            try {
                for (List<InvalidationRound> due = next(); !due.isEmpty(); due = next()) {
                    deliver(due);
                }
            } finally {
                retire();
            }
        }

        private void deliver(List<InvalidationRound> due) {
            long[] numbers = new long[due.size()];
            Arrays.setAll(numbers, i -> due.get(i).objectNumber());
            try {
                messenger.invalidate(reader, numbers);
            } catch (RuntimeException unreachable) {
                // It may still be reading, so its lease has to run out.
                return;
            }
            due.forEach(round -> round.confirm(reader));
        }

        private synchronized List<InvalidationRound> next() {
            long end = PositiveClock.now() + LINGER_NANOS;
            try {
                while (rounds.isEmpty() && PositiveClock.now() < end) {
                    TimeUnit.NANOSECONDS.timedWait(this, end - PositiveClock.now());
                }
            } catch (InterruptedException ignored) {
                // It ends early, and the next round starts another.
            }
            List<InvalidationRound> due = List.copyOf(rounds);
            rounds.clear();
            if (due.isEmpty()) {
                retire();
            }
            return due;
        }

        private synchronized void retire() {
            retired = true;
            senders.remove(reader, this);
        }
    }
}
