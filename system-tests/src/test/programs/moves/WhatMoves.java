import static jp.lang.DistributedRuntime.getLocation;
import static jp.lang.DistributedRuntime.getMachineCnt;
import static jp.lang.DistributedRuntime.getMachineID;
import static jp.lang.DistributedRuntime.migrate;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntSupplier;
import jp.lang.RemoteError;

/** A move takes all fields along as one graph, keeps identity, and changes nothing when it fails. */
@SuppressWarnings("remote")
public class WhatMoves {
    static IntSupplier leftBehind;
    static Cargo.View view;

    public static void main(String[] args) throws Exception {
        int last = getMachineCnt() - 1;
        Cargo cargo = /** @at 0 */ new Cargo(7);
        cargo.leaveClosures();
        Set<Cargo> set = new HashSet<>(Set.of(cargo));
        System.out.println(migrate(cargo, last) + " " + (getLocation(cargo) == last) + " " + (cargo.node() == last));
        System.out.println(cargo.describe() + " " + set.contains(cargo) + " " + (cargo.self() == cargo));
        System.out.println(leftBehind.getAsInt() + " " + view.bump() + " " + cargo.count);

        Tally twin = (/** @at last */ new Tally(cargo.count)).twin();
        System.out.println(migrate(twin, getMachineCnt()) + " " + getLocation(twin) + " " + twin.count);

        cargo.load(true);
        refuse(cargo, "extra[0]: java.lang.Thread");
        cargo.load(false);
        refuse(cargo, "refused on arrival");
        cargo.extra = null;
        System.out.println(migrate(cargo, 0) + " " + cargo.node() + " " + cargo.describe());

        try {
            migrate(new Object(), 0);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    static void refuse(Cargo cargo, String reason) {
        int before = cargo.node();
        String message = reason;
        if (getMachineCnt() > 1) {
            try {
                message = "moved: " + migrate(cargo, 0);
            } catch (RemoteError e) {
                message = e.getMessage();
            }
        }
        System.out.println((message.contains(reason) ? reason : message) + ", stays: " + (cargo.node() == before));
    }
}

class Unwelcome implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException {
        throw new IOException("refused on arrival");
    }
}

remote class Tally implements Cloneable {
    final int count;

    Tally(int count) {
        this.count = count;
    }

    Tally twin() throws CloneNotSupportedException {
        return (Tally) clone();
    }
}

remote class Base {
    private final String name;

    Base(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }
}

@SuppressWarnings("remote")
remote class Cargo extends Base {
    final long key;
    transient double scratch = 2.5;
    final int[] first = {1};
    final int[] alias = first;
    final Set<Cargo> members = new HashSet<>();
    Object[] extra;
    int count;

    class View {
        int bump() {
            return ++count;
        }
    }

    Cargo(int key) {
        this(key, "cargo");
    }

    Cargo(long key, String name) {
        super(name);
        this.key = key;
        members.add(this);
    }

    void leaveClosures() {
        WhatMoves.leftBehind = () -> ++count;
        WhatMoves.view = new View();
    }

    void load(boolean thread) {
        extra = new Object[] {thread ? new Thread() : new Unwelcome()};
    }

    int node() {
        return getMachineID();
    }

    Cargo self() {
        return this;
    }

    String describe() {
        return name() + " " + key + " " + scratch + " " + (first == alias) + " " + members.contains(this);
    }

    /** The set that holds this object calls this while the object arrives. */
    @Override
    public int hashCode() {
        return (int) key;
    }
}
