package contract;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Random;

/** A value that runs a test's code while it is written or read. */
final class Hook implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int onWrite;
    private final int onRead;

    Hook(Cluster.Action onWrite, Cluster.Action onRead) {
        this.onWrite = register(onWrite);
        this.onRead = register(onRead);
    }

    /** Random, so that it stays large if it is compressed. */
    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    private static int register(Cluster.Action action) {
        return Cluster.register(unused -> {
            action.run();
            return null;
        });
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        Cluster.runRegistered(onWrite);
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        Cluster.runRegistered(onRead);
    }
}
