import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteError;
import jp.lang.Resident;

/** An object lives while any node refers to it, and no longer, however its references travelled or failed to. */
@SuppressWarnings("remote")
public class Collected {
    static final Site[] SITES = new Site[3];

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < SITES.length; i++) {
            SITES[i] = /** @at i */ new Site();
        }
        // Handed on by a third node, which then forgets it.
        SITES[2].kept = SITES[1].make();
        SITES[1].make();
        awaitAlive(1);
        System.out.println(SITES[2].kept.value());

        // Its owner gets it back, and is then the only one to have it.
        SITES[1].kept = SITES[2].kept;
        SITES[2].kept = null;
        awaitAlive(1);
        SITES[1].kept = null;
        awaitAlive(0);

        // The holder's idea of its place leads to a node that has forgotten it.
        SITES[0].kept = SITES[1].make();
        SITES[2].moveHere(SITES[0].kept);
        awaitAlive(1);
        System.out.println(SITES[0].kept.value());
        SITES[0].kept = null;
        awaitAlive(0);

        failedCalls();
        awaitAlive(0);
    }

    static void failedCalls() {
        Thing thing = SITES[1].make();
        Runnable[] calls = {
            () -> SITES[2].take(thing, new Thread()),
            () -> SITES[2].take(thing, new byte[1 << 20], thing, new Thread()),
            () -> SITES[2].take(new Unreadable(), thing),
            () -> SITES[2].take(thing, new Unreadable(), SITES[1].make()),
            () -> SITES[1].give(0, true),
            () -> SITES[1].give(1 << 20, true),
            () -> SITES[1].give(0, false),
        };
        int failed = 0;
        for (Runnable call : calls) {
            try {
                call.run();
            } catch (RemoteError expected) {
                failed++;
            }
        }
        System.out.println(failed + " failed, " + thing.value());
    }

    /** Waits until so many are left, and then sees that no more go. */
    static void awaitAlive(int expected) throws InterruptedException {
        for (int calm = 0, tries = 0; calm < 3 && tries < 300; tries++) {
            calm = alive() <= expected ? calm + 1 : 0;
            Thread.sleep(40);
        }
        System.out.println("alive: " + alive());
    }

    static int alive() {
        int alive = 0;
        for (int i = 0; i < Math.min(SITES.length, DistributedRuntime.getMachineCnt()); i++) {
            alive += SITES[i].alive();
        }
        return alive;
    }
}

class Unreadable implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException {
        throw new IOException("unreadable");
    }
}

/** Each node counts those of its own heap. */
@SuppressWarnings("remote")
class Payload implements Serializable {
    static final List<WeakReference<Payload>> ALL = new ArrayList<>();

    Payload() {
        readResolve();
    }

    private Object readResolve() {
        ALL.add(new WeakReference<>(this));
        return this;
    }
}

remote class Thing {
    private final Payload payload = new Payload();

    String value() {
        return payload == null ? "lost" : "whole";
    }
}

@SuppressWarnings("remote")
remote class Site implements Resident {
    Thing kept;

    Thing make() {
        return /** @at DistributedRuntime.getMachineID() */ new Thing();
    }

    void moveHere(Thing thing) {
        DistributedRuntime.migrate(thing, DistributedRuntime.getMachineID());
    }

    void take(Object... values) {}

    Object[] give(int padding, boolean unwritable) {
        return new Object[] {make(), new byte[padding], unwritable ? new Thread() : new Unreadable(), make()};
    }

    int alive() {
        System.gc();
        return (int) Payload.ALL.stream().filter(payload -> payload.get() != null).count();
    }
}
