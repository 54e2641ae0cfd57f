package jp.internal.tasks.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A queue that is linked through its tasks, so that a cancelled one leaves it in constant time. It is not thread-safe. */
final class TaskQueue<T extends QueuedTask> {
    private @Nullable QueuedTask first;
    private @Nullable QueuedTask last;
    private int size;

    int size() {
        return size;
    }

    void addFirst(T task) {
        link(null, task, first);
    }

    void addLast(T task) {
        link(last, task, null);
    }

    private void link(@Nullable QueuedTask before, QueuedTask task, @Nullable QueuedTask after) {
        task.queue = this;
        join(before, task);
        join(task, after);
        size++;
    }

    private void join(@Nullable QueuedTask before, @Nullable QueuedTask after) {
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
    }

    /** Takes a task out of the queue that it is in. Gives false if it is in none. */
    static boolean remove(QueuedTask task) {
        TaskQueue<?> queue = task.queue;
        if (queue == null) {
            return false;
        }
        queue.join(task.previous, task.next);
        queue.size--;
        task.queue = null;
        task.previous = null;
        task.next = null;
        return true;
    }

    @SuppressWarnings("unchecked") // Only tasks of that class are added.
    @Nullable
    T poll() {
        T task = (T) first;
        if (task != null) {
            remove(task);
        }
        return task;
    }

    /** Those that match, in order. They stay in the queue. */
    @SuppressWarnings("unchecked") // As above.
    List<T> select(Predicate<? super T> matches) {
        List<T> selected = new ArrayList<>();
        for (QueuedTask task = first; task != null; task = task.next) {
            if (matches.test((T) task)) {
                selected.add((T) task);
            }
        }
        return selected;
    }
}
