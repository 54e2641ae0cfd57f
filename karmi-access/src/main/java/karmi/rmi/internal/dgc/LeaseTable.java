package karmi.rmi.internal.dgc;

import java.rmi.Remote;
import java.rmi.server.ObjID;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import karmi.reference.spi.GuardedTarget;
import karmi.rmi.internal.ExportedObject;
import karmi.rmi.internal.Rmi;
import org.jspecify.annotations.Nullable;

/** The server's side of leases: which client holds what, and until when. */
public final class LeaseTable implements LeaseService, GuardedTarget {
    private static final class Tenant {
        final Set<Long> held = new HashSet<>();
        long sequence;
        long renewed;
    }

    public final long leaseNanos;
    private final Rmi rmi;

    /** Guarded by this. */
    private final Map<Long, Tenant> tenants = new HashMap<>();

    public LeaseTable(Rmi rmi) {
        this.rmi = rmi;
        this.leaseNanos = TimeUnit.MILLISECONDS.toNanos(rmi.options.leaseMillis());
    }

    @Override
    public Object enter() {
        rmi.screenStrangers();
        return this;
    }

    @Override
    public void leave() {}

    @Override
    public synchronized long report(
            long id, long sequence, boolean whole, long[] objects, boolean[] held, int[] arrived) {
        Tenant tenant = tenants.get(id);
        if (tenant == null ? !whole : sequence <= tenant.sequence) {
            return UNKNOWN;
        }
        tenant = tenant != null ? tenant : new Tenant();
        tenant.sequence = sequence;
        tenant.renewed = System.nanoTime();
        tenants.put(id, tenant);
        Set<Long> unnamed = whole ? new HashSet<>(tenant.held) : new HashSet<>();
        for (int i = 0; i < objects.length; i++) {
            unnamed.remove(objects[i]);
            set(tenant, objects[i], held[i], arrived[i]);
        }
        for (long number : unnamed) {
            set(tenant, number, false, 0);
        }
        if (tenant.held.isEmpty()) {
            tenants.remove(id);
        }
        return TimeUnit.NANOSECONDS.toMillis(leaseNanos);
    }

    private void set(Tenant tenant, long number, boolean held, int arrived) {
        boolean changed = held ? tenant.held.add(number) : tenant.held.remove(number);
        ExportedObject export = rmi.exports().numbered(number);
        if (export != null) {
            export.change(changed ? (held ? 1 : -1) : 0, -Math.max(0, arrived));
        }
    }

    /** Ends the leases that were not renewed. */
    public synchronized void evict(long now) {
        for (Iterator<Tenant> all = tenants.values().iterator(); all.hasNext(); ) {
            Tenant tenant = all.next();
            if (now - tenant.renewed > leaseNanos) {
                all.remove();
                for (long number : Set.copyOf(tenant.held)) {
                    set(tenant, number, false, 0);
                }
            }
        }
    }

    @Override
    public @Nullable Remote stubFor(ObjID id) {
        for (ExportedObject export : rmi.exports().all()) {
            Object server = export.key.get();
            if (server != null && export.twin != null && export.twin.isKnownAs(id)) {
                return export.stub(server);
            }
        }
        return null;
    }
}
