package jp.internal.checks;

import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArray;
import org.jspecify.annotations.Nullable;

/** The checks of one array instruction. A null array or a bad index is left for the instruction to report. */
public final class AccessHooks {
    private AccessHooks() {}

    public static void beforeLoad(@Nullable Object array, int index) {
        SharedArray shared = ArrayChecks.find(array);
        if (shared != null) {
            ArrayChecks.read(shared, index, index + 1);
        }
    }

    /**
     * Gives the real element of an array that can hold arrays. It comes after the load, since another thread may share the array
     * just then, and take its rows out.
     */
    public static @Nullable Object afterLoad(@Nullable Object[] array, int index, @Nullable Object loaded) {
        SharedArray shared = ArrayChecks.find(array);
        if (shared == null) {
            return loaded;
        }
        ArrayChecks.read(shared, index, index + 1);
        return ArrayChecks.element(shared, index, array[index]);
    }

    public static @Nullable Object beforeStore(@Nullable Object array, int index) {
        SharedArray shared = ArrayChecks.find(array);
        return shared == null ? null : ArrayChecks.beforeWrite(shared, index, index + 1);
    }

    public static void afterStore(Object array, int index, @Nullable Object token) {
        ArrayChecks.afterWrite(token, array, index, index + 1);
    }

    public static void afterReferenceStore(@Nullable Object[] array, int index, @Nullable Object value) {
        ArrayChecks.stored(array, index, value);
    }
}
