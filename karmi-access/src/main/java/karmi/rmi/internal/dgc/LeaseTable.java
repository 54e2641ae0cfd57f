package karmi.rmi.internal.dgc;

import java.rmi.Remote;
import java.rmi.server.ObjID;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The server's side of leases: which client holds what, and until when. */
public final class LeaseTable implements LeaseService {
    /** The exported objects that the leases are on. */
    public interface Exports {
        /** Adds to an object's count of clients, and of stubs on their way to clients. It may have been unexported. */
        void changeReferences(long number, int clients, int underWay);

        /** See {@link LeaseService#stubFor}. */
        @Nullable
        Remote stubKnownAs(ObjID id);
    }

    private static final class Client {
        final Set<Long> held = new HashSet<>();
        long sequence;
        long renewed;
    }

    public final long leaseNanos;
    private final Exports exports;

    /** Guarded by this. */
    private final Map<Long, Client> byClient = new HashMap<>();

    public LeaseTable(Exports exports, long leaseMillis) {
        this.exports = exports;
        this.leaseNanos = TimeUnit.MILLISECONDS.toNanos(leaseMillis);
    }

    @Override
    public synchronized long report(
            long id, long sequence, boolean whole, long[] objects, boolean[] held, int[] arrived) {
        Client client = byClient.get(id);
        if (client == null ? !whole : sequence <= client.sequence) {
            return UNKNOWN;
        }
        client = client != null ? client : new Client();
        client.sequence = sequence;
        client.renewed = System.nanoTime();
        byClient.put(id, client);
        Set<Long> unnamed = whole ? new HashSet<>(client.held) : new HashSet<>();
        for (int i = 0; i < objects.length; i++) {
            unnamed.remove(objects[i]);
            if (!held[i]) {
                // The stub may have come and gone between two reports, and its object must still hear of it.
                set(client, objects[i], true, 0);
            }
            set(client, objects[i], held[i], arrived[i]);
        }
        for (long number : unnamed) {
            set(client, number, false, 0);
        }
        if (client.held.isEmpty()) {
            byClient.remove(id);
        }
        return TimeUnit.NANOSECONDS.toMillis(leaseNanos);
    }

    private void set(Client client, long number, boolean held, int arrived) {
        boolean changed = held ? client.held.add(number) : client.held.remove(number);
        exports.changeReferences(number, changed ? (held ? 1 : -1) : 0, -Math.max(0, arrived));
    }

    /** Ends the leases that were not renewed. */
    public synchronized void evict(long now) {
        for (Iterator<Client> all = byClient.values().iterator(); all.hasNext(); ) {
            Client client = all.next();
            if (now - client.renewed > leaseNanos) {
                all.remove();
                for (long number : Set.copyOf(client.held)) {
                    set(client, number, false, 0);
                }
            }
        }
    }

    @Override
    public @Nullable Remote stubFor(ObjID id) {
        return exports.stubKnownAs(id);
    }
}
