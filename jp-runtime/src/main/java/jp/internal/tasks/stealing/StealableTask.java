package jp.internal.tasks.stealing;

import java.io.Serializable;
import jp.gen.Copies;
import jp.internal.tasks.TaskName;
import org.jspecify.annotations.Nullable;

/** What the runtime keeps in a {@link jp.lang.RemoteTask}. It has no public member, since programs would inherit it. */
public abstract class StealableTask<V extends @Nullable Object> implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Its last fork. A copy has none. */
    transient @Nullable ForkedTask forked;

    protected StealableTask() {}

    protected abstract V compute();

    TaskName name() {
        return TaskName.of(this);
    }

    /** Computes, and gives a result that nothing else refers to. */
    @Nullable
    Object computeCopy() {
        Object result = compute();
        // Most results are numbers, and looking up the name would cost as much as a small task.
        return result == null || result instanceof Long || result instanceof Integer || result instanceof Double
                ? result
                : Copies.result(result, name().label());
    }

    /** What another node needs of it. */
    StealableTask<?> forThief() {
        return this;
    }
}
