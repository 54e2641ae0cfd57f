import java.rmi.*;
import karmi.rmi.*;
import karmi.rmi.Naming;
import karmi.rmi.internal.RmiEndpoint;

/** The server or the client of a cached object, on a port. A second object leads to it. */
public class CachedStubs {
    public interface Sum extends Remote {
        @ReadOnly int get() throws RemoteException;
        @ReadOnly Sum other() throws RemoteException;
        void add(int amount) throws RemoteException;
    }

    static class Plain implements Sum {
        Sum other;
        int value;

        public int get() { return value; }
        public Sum other() { return other; }
        public void add(int amount) { value += amount; }
    }

    static final Plain CACHED = new Plain();
    static final Plain DOOR = new Plain();

    static long trips() throws RemoteException { return RmiEndpoint.get().endpoint().control().requestsSent(); }

    static int readTwice(Sum sum) throws RemoteException { return sum.get() + sum.get(); }

    static int readThrough(Sum door) throws RemoteException { return door.other().get(); }

    static void writeThrough(Sum door) throws RemoteException { door.other().add(1); }

    static void writeInChunks(Sum door, Sum sum) throws RemoteException {
        for (int i = 0; i < 1000; i++) {
            door.add(1);
            sum.add(1);
        }
    }

    static int read(Sum sum) throws RemoteException { return sum.get(); }

    static void warm(Sum sum) throws RemoteException {
        for (int i = 0; i < 200; i++) {
            read(sum);
        }
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("server")) {
            DOOR.other = (Sum) UnicastRemoteObject.exportObject(CACHED, 0);
            Caching.enable(CACHED);
            LocateRegistry.createRegistry(Integer.parseInt(args[1])).bind("door", UnicastRemoteObject.exportObject(DOOR, 0));
            System.out.println("ready");
            return;
        }
        Sum door = (Sum) Naming.lookup("//127.0.0.1:" + args[1] + "/door");
        Sum sum = door.other();
        // The first execution of a run may go call by call.
        for (int round = 0; round < 2; round++) {
            warm(sum);
            long before = trips();
            readTwice(sum);
            readThrough(door);
            read(sum);
            long reads = trips() - before;
            writeThrough(door);
            long writes = trips() - before - reads;
            int afterRun = read(sum);
            warm(sum);
            before = trips();
            writeInChunks(door, sum);
            boolean chunked = trips() - before < 1000;
            int afterChunks = read(sum);
            if (round == 1) {
                System.out.println("reads " + reads + ", writes " + writes + ", " + afterRun + ", " + chunked + ", " + afterChunks);
            }
        }
    }
}
