package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CacheSettings;
import karmi.reference.spi.cache.LeaseBasedCacheProtocol;
import karmi.rmi.internal.dgc.WeakIdentityKey;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** What the copies in this JVM share. It is made when a server first says that an object is cached. */
public final class ClientCache {
    final CacheProtocol protocol;
    final RmiFailures failures;
    final @Nullable Duration callTimeout;
    public final boolean keepsAny;
    private final Copier copier;

    /** The stub for which each copied object stands. */
    private final Map<WeakIdentityKey, WeakReference<Remote>> stubs = new ConcurrentHashMap<>();

    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    public ClientCache(CacheSettings settings, Copier copier, RmiFailures failures, @Nullable Duration callTimeout) {
        this.copier = copier;
        this.failures = failures;
        this.callTimeout = callTimeout;
        // It only replicates, and so has nobody to invalidate.
        protocol = new LeaseBasedCacheProtocol(settings, round -> {});
        keepsAny = settings.capacity() > 0;
    }

    /** For a method that has run on a cached copy. It fails as the reply of a real call would. */
    @Nullable
    Object copyResult(@Nullable Object result) throws RemoteException {
        try {
            return result == null ? null : copier.copy(result);
        } catch (CopyException e) {
            throw RmiFailures.ofCopy(e, true);
        }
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
