package jp.internal.tree;

import java.util.function.Supplier;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/** What an operation returned on one node; or what it threw, or what kept the request from that node. */
public record NodeAnswer(
        int node, @Nullable Object result, @Nullable Throwable failure) implements Supplier<@Nullable Object> {
    /** Gives the result, or throws the failure as it is, checked or not. */
    @Override
    public @Nullable Object get() {
        if (failure != null) {
            throw RuntimeOperation.unchecked(failure);
        }
        return result;
    }
}
