package jp.sync;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The half of a {@link RemoteQueue} that is on its node. */
final class QueueState {
    enum Action {
        PUT,
        OFFER,
        OFFER_FOR,
        ADD_ALL,
        TAKE,
        POLL,
        POLL_FOR,
        PEEK,
        DRAIN,
        SNAPSHOT,
        CONTAINS,
        REMOVE,
        REMOVE_NUMBERS,
        CLEAR,
        SIZE,
        ROOM
    }

    /** A copy has no identity, so a caller names an element by its number. */
    record Entry(long number, Object value) {}

    private final BlockingQueue<Entry> entries;
    private final AtomicLong numbers = new AtomicLong();

    QueueState(int capacity) {
        this.entries = new LinkedBlockingQueue<>(capacity);
    }

    /** @param amount nanoseconds to wait, or the most elements to drain */
    @Nullable
    Object perform(Action action, long amount, @Nullable Object operand) throws InterruptedException {
        return switch (action) {
            case PUT -> {
                entries.put(entryOf(operand));
                yield null;
            }
            case OFFER -> entries.offer(entryOf(operand));
            case OFFER_FOR -> entries.offer(entryOf(operand), amount, TimeUnit.NANOSECONDS);
            case ADD_ALL ->
                entries.addAll(collection(operand).stream().map(this::entryOf).toList());
            case TAKE -> entries.take().value;
            case POLL -> valueOf(entries.poll());
            case POLL_FOR -> valueOf(entries.poll(amount, TimeUnit.NANOSECONDS));
            case PEEK -> valueOf(entries.peek());
            case DRAIN -> {
                List<Entry> drained = new ArrayList<>();
                entries.drainTo(drained, (int) amount);
                yield drained.toArray(new Entry[0]);
            }
            case SNAPSHOT -> entries.toArray(new Entry[0]);
            case CONTAINS -> entries.stream().anyMatch(entry -> Objects.equals(operand, entry.value));
            case REMOVE -> removeFirst(operand);
            case REMOVE_NUMBERS -> entries.removeIf(entry -> collection(operand).contains(entry.number));
            case CLEAR -> {
                entries.clear();
                yield null;
            }
            case SIZE -> entries.size();
            case ROOM -> entries.remainingCapacity();
        };
    }

    /** The program's {@code equals} runs outside the queue's locks, since it may make calls. */
    private boolean removeFirst(@Nullable Object element) {
        for (Entry entry : entries) {
            if (Objects.equals(element, entry.value) && entries.removeIf(other -> other.number == entry.number)) {
                return true;
            }
        }
        return false;
    }

    private Entry entryOf(@Nullable Object element) {
        return new Entry(numbers.incrementAndGet(), Objects.requireNonNull(element));
    }

    private static Collection<?> collection(@Nullable Object operand) {
        return (Collection<?>) Objects.requireNonNull(operand);
    }

    private static @Nullable Object valueOf(@Nullable Entry entry) {
        return entry == null ? null : entry.value;
    }
}
