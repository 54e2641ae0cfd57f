package jp.internal.tree;

import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/** What an operation returned on one node; or what it threw, or what kept the request from that node. */
public record NodeAnswer(
        int node, @Nullable Object result, @Nullable Throwable failure) {
    /** Gives the result, or throws the failure as it is, checked or not. */
    public @Nullable Object get() {
        if (failure != null) {
            throw RuntimeOperation.unchecked(failure);
        }
        return result;
    }
}
