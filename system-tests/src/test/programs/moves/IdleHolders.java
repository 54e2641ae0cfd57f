// options: -J-Xmx96m
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import jp.lang.DistributedRuntime;

/** An owner that runs short of memory gets back what idle nodes have dropped, and causes no collections before. */
public class IdleHolders {
    public static void main(String[] args) throws InterruptedException {
        Owner owner = /** @at 1 */ new Owner();
        Holder holder = /** @at 2 */ new Holder();
        long before = holder.collections();
        holder.hold(owner.make(1));
        Thread.sleep(600);
        System.out.println("collections while there is room: " + (holder.collections() - before));

        // Only a dropped object on a third node refers to each of these.
        for (int i = 0; i < 150; i++) {
            /** @at 2 */ new Holder().hold(owner.make(2));
        }

        // These come by a move, and only their former home, which has room, has dropped them.
        for (int i = 0; i < 50; i++) {
            DistributedRuntime.migrate(/** @at 0 */ new Slab(), 1);
        }

        // The owner's own data needs the room that these take.
        for (int i = 0; i < 14; i++) {
            holder.hold(owner.make(2));
        }
        holder.drop();
        System.out.println(owner.fill(68));
    }
}

remote class Chunk {
    final List<byte[]> data = new ArrayList<>();

    Chunk(int megabytes) {
        for (int i = 0; i < 16 * megabytes; i++) {
            data.add(new byte[65_000]);
        }
    }
}

/** Is large only after a move, so that moves fill a heap faster than a collector in the background empties it. */
remote class Slab {
    final Cache cache = new Cache();

    static class Cache implements Serializable {
        transient byte[] data;

        private void readObject(ObjectInputStream in) {
            data = new byte[6 << 20];
        }
    }
}

remote class Owner {
    Chunk make(int megabytes) {
        return /** @at 1 */ new Chunk(megabytes);
    }

    int fill(int megabytes) throws InterruptedException {
        List<byte[]> own = new ArrayList<>();
        while (own.size() < 16 * megabytes) {
            own.add(new byte[65_000]);
            Thread.sleep(2);
        }
        return own.size();
    }
}

remote class Holder {
    private final List<Chunk> chunks = new ArrayList<>();

    void hold(Chunk chunk) {
        chunks.add(chunk);
    }

    void drop() {
        chunks.clear();
    }

    long collections() {
        return java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().matches(".*(Old|MarkSweep).*"))
                .mapToLong(collector -> collector.getCollectionCount())
                .sum();
    }
}
