package karmi.rmi.internal.cache;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import karmi.reference.spi.cache.InvalidationRound;
import karmi.reference.spi.cache.Invalidator;

/**
 * Keeps invalidations until their readers fetch them, since a server cannot always connect to its clients. Each stays until it
 * is confirmed, so a reply may be lost. A mailbox that is dropped costs a writer the rest of a lease, and nothing else.
 */
public final class InvalidationMailboxes implements Invalidator {
    static final long LONGEST_WAIT_MILLIS = 1000;

    private record Invalidation(long sequence, InvalidationRound round) {}

    private final long idleNanos;

    /** One for all mailboxes, so that a reader's old confirmation means nothing to its new mailbox. */
    private final AtomicLong sequence = new AtomicLong();

    // Guarded by this.
    private final Map<Long, Mailbox> byName = new HashMap<>();
    private final Map<Integer, Mailbox> byNumber = new HashMap<>();
    private int lastNumber;
    private int sweepAt = 16;

    public InvalidationMailboxes(long leaseNanos) {
        idleNanos = 2 * (leaseNanos + TimeUnit.MILLISECONDS.toNanos(LONGEST_WAIT_MILLIS));
    }

    /** The protocol's number for the reader that has chosen this name. */
    public int numberOf(long name) {
        return use(name).number;
    }

    private synchronized Mailbox use(long name) {
        long now = System.nanoTime();
        if (byName.size() >= sweepAt) {
            byName.values().removeIf(box -> now - box.used > idleNanos && byNumber.remove(box.number, box));
            sweepAt = 2 * byName.size() + 16;
        }
        Mailbox box = byName.get(name);
        if (box == null) {
            do {
                box = new Mailbox(++lastNumber);
            } while (byNumber.putIfAbsent(box.number, box) != null);
            byName.put(name, box);
        }
        box.used = now;
        return box;
    }

    @Override
    public void send(InvalidationRound round) {
        for (int reader : round.pending()) {
            Mailbox box;
            synchronized (this) {
                box = byNumber.get(reader);
            }
            if (box != null) {
                box.add(round);
            }
        }
    }

    /**
     * Confirms a reader's last news, and waits for more.
     *
     * @param confirmed the first element of the last answer that it has acted on, or 0
     * @return what to confirm next, and then the numbers of the objects to invalidate
     */
    public long[] await(long name, long confirmed, long waitMillis) throws InterruptedException {
        return use(name).await(confirmed, Math.min(waitMillis, LONGEST_WAIT_MILLIS));
    }

    private final class Mailbox {
        final int number;

        /** Guarded by the mailboxes. */
        long used;

        /** In the order of their sequence. Guarded by this. */
        private final List<Invalidation> pending = new ArrayList<>();

        Mailbox(int number) {
            this.number = number;
        }

        synchronized void add(InvalidationRound round) {
            pending.removeIf(old -> !old.round.isPending(number));
            pending.add(new Invalidation(sequence.incrementAndGet(), round));
            notifyAll();
        }

        synchronized long[] await(long confirmed, long waitMillis) throws InterruptedException {
            for (Invalidation invalidation : pending) {
                if (invalidation.sequence <= confirmed) {
                    invalidation.round.confirm(number);
                }
            }
            pending.removeIf(invalidation -> invalidation.sequence <= confirmed);
            long left = TimeUnit.MILLISECONDS.toNanos(waitMillis);
            for (long end = System.nanoTime() + left; pending.isEmpty() && left > 0; left = end - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            long[] news = new long[1 + pending.size()];
            news[0] = confirmed;
            for (int i = 0; i < pending.size(); i++) {
                news[0] = pending.get(i).sequence;
                news[i + 1] = pending.get(i).round.objectNumber();
            }
            return news;
        }
    }
}
