package karmi.rmi.internal.cache;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CacheSettings;
import karmi.reference.spi.cache.LeaseProtocol;
import karmi.reference.spi.cache.StateSnapshots;
import karmi.rmi.internal.CachedStatePolicy;
import karmi.rmi.internal.Rmi;
import karmi.rmi.internal.StubReference;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** What the cached objects of this JVM share. It exists from the first of them. */
public final class ServerCache implements InvalidationService, GuardedTarget {
    final CacheProtocol consistency;
    final InvalidationMailboxes mailboxes;
    final StateSnapshots snapshots;
    private final Rmi rmi;

    @SuppressWarnings("ThreadLocalUsage") // There is one home.
    private final ThreadLocal<@Nullable List<StubReference>> lent = new ThreadLocal<>();

    public ServerCache(Rmi rmi) {
        CacheSettings settings = rmi.options.cacheSettings();
        this.rmi = rmi;
        mailboxes = new InvalidationMailboxes(settings.leaseNanos());
        consistency = new LeaseProtocol(settings, mailboxes);
        snapshots = new StateSnapshots(new CachedStatePolicy(rmi));
    }

    @Override
    public Object enter() {
        rmi.screenStrangers();
        return this;
    }

    @Override
    public void leave() {}

    @Override
    public long[] await(long reader, long confirmed, long waitMillis) throws InterruptedException {
        return mailboxes.await(reader, confirmed, waitMillis);
    }

    /** Writes a snapshot, and gives the stubs in it. They travel as {@code BorrowedStub}s. */
    List<StubReference> lend(@Nullable Object snapshot, ValueOutput out) {
        List<StubReference> refs = new ArrayList<>();
        lent.set(refs);
        try {
            out.writeObject(snapshot);
        } finally {
            lent.remove();
        }
        return refs;
    }

    /** Null unless this thread is writing a snapshot. */
    public @Nullable List<StubReference> lending() {
        return lent.get();
    }
}
