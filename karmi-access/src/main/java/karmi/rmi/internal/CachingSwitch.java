package karmi.rmi.internal;

import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.util.Objects;
import karmi.rmi.internal.cache.CachedExport;
import karmi.rmi.internal.cache.ServerCache;
import org.jspecify.annotations.Nullable;

/** Implements {@link karmi.rmi.Caching}: finds the export of an object, and starts or stops its caching. */
public final class CachingSwitch {
    private CachingSwitch() {}

    public static void enable(Remote object) throws NoSuchObjectException {
        ExportedObject export = exported(object);
        ServerCache serverCache = export.rmi.serverCache();
        serverCache.checkCacheable(object);
        export.cached(serverCache, object.getClass()).setEnabled(true);
    }

    public static void disable(Remote object) throws NoSuchObjectException {
        ExportedObject export = exported(object);
        CachedExport cached = export.cached;
        if (cached != null) {
            cached.setEnabled(false);
            export.guard.beginChange().run();
        }
    }

    /** Invalidates the copies for a change by the server's own code, and gives what ends that change. */
    public static Runnable beginWrite(Remote object) {
        if (RmiEndpoint.isStub(object)) {
            throw new IllegalArgumentException(notTheObject(object));
        }
        ExportedObject export = exportOf(object);
        return export == null ? () -> {} : export.guard.beginChange();
    }

    private static @Nullable ExportedObject exportOf(Remote object) {
        Objects.requireNonNull(object, "object");
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        return rmi == null ? null : rmi.exports().exportOf(object);
    }

    private static ExportedObject exported(Remote object) throws NoSuchObjectException {
        ExportedObject export = exportOf(object);
        if (export == null) {
            throw new NoSuchObjectException(
                    RmiEndpoint.isStub(object)
                            ? notTheObject(object)
                            : "This " + object.getClass().getName()
                                    + " is not exported; export it with karmi.rmi.UnicastRemoteObject first");
        }
        return export;
    }

    private static String notTheObject(Remote stub) {
        return "Caching needs the exported object itself, but was given the stub " + stub;
    }
}
