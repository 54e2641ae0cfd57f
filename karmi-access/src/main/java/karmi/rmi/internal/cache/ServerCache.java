package karmi.rmi.internal.cache;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CacheSettings;
import karmi.reference.spi.cache.LeaseBasedCacheProtocol;
import karmi.reference.spi.cache.StateSnapshots;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** What the cached objects of this JVM share. It exists from the first of them. */
public final class ServerCache implements InvalidationService {
    final CacheProtocol protocol;
    final InvalidationMailboxes mailboxes;
    final StateSnapshots snapshots;

    @SuppressWarnings("ThreadLocalUsage") // There is one in a JVM.
    private final ThreadLocal<@Nullable List<Object>> lent = new ThreadLocal<>();

    public ServerCache(CacheSettings settings, ObjectPolicy statePolicy) {
        mailboxes = new InvalidationMailboxes(settings.leaseNanos());
        protocol = new LeaseBasedCacheProtocol(settings, mailboxes);
        snapshots = new StateSnapshots(statePolicy);
    }

    /** Throws {@link IllegalArgumentException} with the reason, if no client could get a faithful copy of the object. */
    public void checkCacheable(Object object) {
        CacheabilityCheck.check(object, snapshots);
    }

    @Override
    public long[] await(long reader, long confirmed, long waitMillis) throws InterruptedException {
        return mailboxes.await(reader, confirmed, waitMillis);
    }

    /** Writes a snapshot, and gives what the stubs in it refer to. They travel as {@code BorrowedStub}s. */
    List<Object> lend(@Nullable Object snapshot, ValueOutput out) {
        List<Object> referents = new ArrayList<>();
        lent.set(referents);
        try {
            out.writeObject(snapshot);
        } finally {
            lent.remove();
        }
        return referents;
    }

    /** Takes what each stub that is written refers to. Null unless this thread is writing a snapshot. */
    public @Nullable List<Object> lending() {
        return lent.get();
    }
}
