package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.rmi.Remote;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CacheSettings;
import karmi.reference.spi.cache.LeaseProtocol;
import karmi.rmi.internal.dgc.WeakIdentityKey;
import org.jspecify.annotations.Nullable;

/** What the copies in this JVM share. It exists from the first word of a cached object. */
public final class ClientCache {
    final CacheProtocol consistency;
    public final boolean keepsAny;

    /** The stub for which each copied object stands. */
    private final Map<WeakIdentityKey, WeakReference<Remote>> stubs = new ConcurrentHashMap<>();

    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    public ClientCache(CacheSettings settings) {
        // It only replicates, and so has nobody to invalidate.
        consistency = new LeaseProtocol(settings, round -> {});
        keepsAny = settings.capacity() > 0;
    }

    void note(Object copied, Remote stub) {
        for (Reference<?> dead = collected.poll(); dead instanceof WeakIdentityKey key; dead = collected.poll()) {
            stubs.remove(key);
        }
        stubs.put(new WeakIdentityKey(copied, collected), new WeakReference<>(stub));
    }

    public @Nullable Remote stubFor(Object object) {
        WeakReference<Remote> stub = stubs.get(new WeakIdentityKey(object, null));
        return stub == null ? null : stub.get();
    }
}
