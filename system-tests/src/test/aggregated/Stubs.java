import java.io.*;
import java.rmi.*;
import java.rmi.server.Unreferenced;
import java.util.*;
import java.util.concurrent.*;
import karmi.rmi.*;
import karmi.rmi.Naming;
import karmi.rmi.internal.RmiEndpoint;

/** The server or the client of an RMI program, on a port. Only what stands in braces may depend on aggregation. */
public class Stubs {
    public interface Store extends Remote {
        double[] add(double[] a, double[] b) throws RemoteException;
        Store session(boolean watched) throws RemoteException;
        int next() throws RemoteException;
        int fail() throws RemoteException;
        void put(int value) throws RemoteException;
        void keep(double[] values) throws RemoteException;
        double kept() throws RemoteException;
        void callAgain() throws RemoteException;
        void call(Listener listener) throws RemoteException;
        boolean awaitUnreferenced() throws RemoteException, InterruptedException;
    }

    public interface Listener extends Remote {
        void hear() throws RemoteException;
    }

    static class Server implements Store {
        static final Semaphore UNREFERENCED = new Semaphore(0);
        static final List<Store> KEPT = new ArrayList<>();
        int total;
        double[] last;
        Listener known;

        public double[] add(double[] a, double[] b) { a[0] += b[0]; return a; }
        public int next() { return ++total; }
        public int fail() throws RemoteException { throw new RemoteException("refused"); }
        public void put(int value) { total += 1000 / value; }
        public void keep(double[] values) { last = values; }
        public double kept() { return last[0]; }
        public void call(Listener listener) throws RemoteException { known = listener; listener.hear(); }
        public void callAgain() throws RemoteException { known.hear(); }
        public boolean awaitUnreferenced() throws InterruptedException { return UNREFERENCED.tryAcquire(50, TimeUnit.MILLISECONDS); }

        public Store session(boolean watched) throws RemoteException {
            KEPT.add(watched ? new Watched() : new Server());
            return (Store) UnicastRemoteObject.exportObject(KEPT.get(KEPT.size() - 1), 0);
        }
    }

    static class Watched extends Server implements Unreferenced {
        public void unreferenced() { UNREFERENCED.release(); }
    }

    static long sent() throws RemoteException {
        return RmiEndpoint.get().endpoint().control().requestsSent();
    }

    static void show(String name, boolean counted, Callable<Object> code) throws RemoteException {
        long before = sent();
        Object seen;
        try {
            seen = code.call();
        } catch (Exception e) {
            seen = e.getClass().getName() + " " + e.getCause();
        }
        System.out.println(name + (counted ? " {" + (sent() - before) + "}: " : ": ") + seen);
    }

    public static void main(String[] args) throws Exception {
        String url = "//127.0.0.1:" + args[1] + "/store";
        if (args[0].equals("server")) {
            Server server = new Server();
            LocateRegistry.createRegistry(Integer.parseInt(args[1])).bind("store", UnicastRemoteObject.exportObject(server, 0));
            System.out.println("ready");
            System.in.read();
            System.exit(0);
        }
        Store root = (Store) Naming.lookup(url);
        Store s = root.session(false);
        double[] v = {1};
        Listener listener = () -> v[0]++;
        UnicastRemoteObject.exportObject(listener, 0);
        show("vector chain", true, () -> s.add(s.add(s.add(v, v), v), v)[0]);
        show("factory", false, () -> s.session(false).next() + s.next());
        show("exception", true, () -> s.next() + s.fail() + s.next());
        show("callback", false, () -> callback(s, listener, v));
        show("deadline", true, () -> Deadline.within(java.time.Duration.ofMinutes(1), () -> s.next() + s.next()));
        show("loop", false, () -> loop(s));
        Store direct = new Server();
        show("object that is no stub", true, () -> s.next() + direct.add(v, v)[0] + s.add(v, v)[0] + s.next());
        show("array that such an object keeps", false, () -> kept(s, new Server()));
        show("unused session", false, () -> s.session(true).next() + s.next());
        show("is unreferenced", false, () -> {
            for (int tries = 0; tries < 200; tries++) {
                System.gc();
                if (s.awaitUnreferenced()) return true;
            }
            return false;
        });
        System.exit(0);
    }

    static double callback(Store s, Listener listener, double[] v) throws RemoteException {
        s.call(listener);
        return s.add(v, v)[0];
    }

    static double kept(Store s, Server local) throws RemoteException {
        Listener listener = () -> local.last[0]++;
        UnicastRemoteObject.exportObject(listener, 0);
        local.keep(new double[1]);
        s.call(listener);
        Store direct = local;
        for (int i = 0; i < 1; i++) {
            double[] values = new double[1];
            direct.keep(values);
            s.callAgain();
            s.keep(values);
        }
        return s.kept();
    }

    static String loop(Store s) throws RemoteException {
        long before = sent();
        int i = 1000;
        try {
            for (; ; i--) {
                s.put(i);
            }
        } catch (ArithmeticException e) {
            return "{" + (sent() - before < 50) + "} " + i + " " + s.next();
        }
    }
}
