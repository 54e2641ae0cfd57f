package jp.sync;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import jp.sync.QueueState.Action;
import jp.sync.QueueState.Entry;
import org.jspecify.annotations.Nullable;

/**
 * A first-in-first-out {@link BlockingQueue} for threads on any node. It refuses null.
 *
 * <p>An element is copied as it enters and as it leaves, like any argument and result, so {@link #contains} and {@link
 * #remove(Object)} find it only by an {@code equals} that compares contents. The collections, arrays and functions that
 * the methods take stay with the caller: {@link #drainTo} fills the caller's own collection. Iterators and streams show
 * the queue as it was when they were made.
 */
public final class RemoteQueue<E> extends RemoteObject implements BlockingQueue<E>, Resident {
    private static final RuntimeOperation PERFORM = RuntimeOperation.of(
            RemoteQueue.class,
            "perform",
            (self, args) -> self.state.perform((Action) args.get(0), (Long) args.get(1), args.orNull(2)));

    private final QueueState state;

    /** Has no bound. */
    public RemoteQueue() {
        this(Integer.MAX_VALUE);
    }

    /** @throws IllegalArgumentException if there is no room for even one element */
    public RemoteQueue(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("A queue needs a capacity of at least 1, but got " + capacity);
        }
        this.state = new QueueState(capacity);
    }

    @Override
    public void put(E element) throws InterruptedException {
        PERFORM.tell(this, Action.PUT, 0L, present(element));
    }

    @Override
    public boolean offer(E element) {
        return test(Action.OFFER, 0, present(element));
    }

    @Override
    public boolean offer(E element, long time, TimeUnit unit) throws InterruptedException {
        return test(Action.OFFER_FOR, unit.toNanos(time), present(element));
    }

    @Override
    public boolean add(E element) {
        return addAll(List.of(present(element)));
    }

    /** Is one call. If the queue fills up, it keeps those that fitted. */
    @Override
    public boolean addAll(Collection<? extends E> elements) {
        requireOther(elements);
        List<E> all = new ArrayList<>(elements);
        all.forEach(RemoteQueue::present);
        return test(Action.ADD_ALL, 0, all);
    }

    @Override
    public E take() throws InterruptedException {
        return Objects.requireNonNull(head(Action.TAKE, 0));
    }

    @Override
    public @Nullable E poll() {
        return head(Action.POLL, 0);
    }

    @Override
    public @Nullable E poll(long time, TimeUnit unit) throws InterruptedException {
        return head(Action.POLL_FOR, unit.toNanos(time));
    }

    @Override
    public @Nullable E peek() {
        return head(Action.PEEK, 0);
    }

    @Override
    public E element() {
        return found(peek());
    }

    @Override
    public E remove() {
        return found(poll());
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return element != null && test(Action.REMOVE, 0, element);
    }

    @Override
    public int drainTo(Collection<? super E> target) {
        return drainTo(target, Integer.MAX_VALUE);
    }

    /** Is one call. The elements have left the queue by the time that the target gets them. */
    @Override
    public int drainTo(Collection<? super E> target, int most) {
        requireOther(target);
        List<E> drained = valuesOf(entries(Action.DRAIN, most));
        target.addAll(drained);
        return drained.size();
    }

    @Override
    public void clear() {
        PERFORM.tell(this, Action.CLEAR, 0L, null);
    }

    /** Tests a snapshot at the caller, then removes those of the chosen elements that are still there. */
    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        HashSet<Long> chosen = new HashSet<>();
        for (Entry entry : entries(Action.SNAPSHOT, 0)) {
            if (filter.test(cast(entry.value()))) {
                chosen.add(entry.number());
            }
        }
        return !chosen.isEmpty() && test(Action.REMOVE_NUMBERS, 0, chosen);
    }

    @Override
    public boolean removeAll(Collection<?> elements) {
        return removeIf(elements::contains);
    }

    @Override
    public boolean retainAll(Collection<?> elements) {
        Objects.requireNonNull(elements);
        return removeIf(element -> !elements.contains(element));
    }

    @Override
    public int size() {
        return PERFORM.ask(this, Integer.class, Action.SIZE, 0L, null);
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public int remainingCapacity() {
        return PERFORM.ask(this, Integer.class, Action.ROOM, 0L, null);
    }

    @Override
    public boolean contains(@Nullable Object element) {
        return element != null && test(Action.CONTAINS, 0, element);
    }

    @Override
    public boolean containsAll(Collection<?> elements) {
        return snapshot().containsAll(elements);
    }

    /** Its {@code remove} takes the very element out of the queue, if that is still there. */
    @Override
    public Iterator<E> iterator() {
        Iterator<Entry> entries = entries(Action.SNAPSHOT, 0).iterator();
        return new Iterator<>() {
            private @Nullable Entry last;

            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public E next() {
                last = entries.next();
                return cast(last.value());
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("remove must follow a call of next");
                }
                PERFORM.tell(RemoteQueue.this, Action.REMOVE_NUMBERS, 0L, List.of(last.number()));
                last = null;
            }
        };
    }

    @Override
    public Spliterator<E> spliterator() {
        return snapshot().spliterator();
    }

    @Override
    public Object[] toArray() {
        return snapshot().toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return snapshot().toArray(array);
    }

    @Override
    public String toString() {
        return snapshot().toString();
    }

    private boolean test(Action action, long nanos, Object operand) {
        return PERFORM.ask(this, Boolean.class, action, nanos, operand);
    }

    private @Nullable E head(Action action, long nanos) {
        Object element = PERFORM.call(this, action, nanos, null);
        return element == null ? null : cast(element);
    }

    private List<Entry> entries(Action action, long most) {
        return List.of(PERFORM.ask(this, Entry[].class, action, most, null));
    }

    private List<E> snapshot() {
        return valuesOf(entries(Action.SNAPSHOT, 0));
    }

    private List<E> valuesOf(List<Entry> entries) {
        List<E> values = new ArrayList<>(entries.size());
        entries.forEach(entry -> values.add(cast(entry.value())));
        return values;
    }

    @SuppressWarnings("unchecked") // Only elements of this type enter.
    private E cast(Object element) {
        return (E) element;
    }

    @SuppressWarnings("ReferenceEquality") // Each node has one instance for a remote object.
    private void requireOther(Collection<?> collection) {
        if (Objects.requireNonNull(collection) == this) {
            throw new IllegalArgumentException("The other collection must not be the queue itself");
        }
    }

    private static <T> T present(T element) {
        return Objects.requireNonNull(element, "A queue cannot hold null");
    }

    private static <T> T found(@Nullable T element) {
        if (element == null) {
            throw new NoSuchElementException("The queue is empty");
        }
        return element;
    }
}
