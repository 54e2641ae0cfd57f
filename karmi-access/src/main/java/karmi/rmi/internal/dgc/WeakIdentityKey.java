package karmi.rmi.internal.dgc;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A weak map key that runs none of its object's code, since the object may still be in its constructor. */
public final class WeakIdentityKey extends WeakReference<Object> {
    private final int hash;

    public WeakIdentityKey(Object object, @Nullable ReferenceQueue<Object> queue) {
        super(object, queue);
        hash = System.identityHashCode(object);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Object object = get();
        return other == this || (object != null && other instanceof WeakIdentityKey key && key.refersTo(object));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
