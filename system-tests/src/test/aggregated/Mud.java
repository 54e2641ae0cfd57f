import java.io.*;
import java.lang.reflect.*;
import java.rmi.*;
import java.rmi.registry.*;
import java.rmi.server.UnicastRemoteObject;
import java.util.*;
import java.util.concurrent.Callable;

/** A multi-user game for the JDK's RMI, as server or client. Only what stands in braces may depend on aggregation. */
public class Mud {
    static final List<Object> KEPT = new ArrayList<>();
    static Info leaked;

    static long sent() throws RemoteException {
        return karmi.rmi.internal.RmiEndpoint.get().endpoint().control().requestsSent();
    }

    /** The count is the least of three, since messages about leases can come between. */
    static void show(String name, Callable<Object> code) throws RemoteException {
        long least = Long.MAX_VALUE;
        Object seen = null;
        for (int i = 0; i < 3; i++) {
            long before = sent();
            try {
                seen = code.call();
            } catch (Exception e) {
                seen = e.getCause() == null ? e : e.getClass();
            }
            least = Math.min(least, sent() - before);
        }
        System.out.println(name + " {" + least + "}: " + seen);
    }

    static <T extends Remote> T export(T object, ObjectInputFilter filter) throws RemoteException {
        KEPT.add(object);
        @SuppressWarnings("unchecked") T stub = (T) UnicastRemoteObject.exportObject(object, 0, filter);
        return stub;
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("server")) {
            Registry registry = LocateRegistry.createRegistry(Integer.parseInt(args[1]));
            World world = export((World) () -> "mud", null);
            registry.bind("hall", export(new Room(world), null));
            registry.bind("vault", export(new Room(world), info -> {
                Room.secrets += info.arrayLength() == 77 ? 1 : 0;
                return info.serialClass() == Vector.class ? ObjectInputFilter.Status.REJECTED : ObjectInputFilter.Status.ALLOWED;
            }));
            System.out.println("ready");
            System.in.read();
            System.exit(0);
        }
        Registry registry = LocateRegistry.getRegistry("127.0.0.1", Integer.parseInt(args[1]));
        Place p = (Place) registry.lookup("hall");
        Place vault = (Place) registry.lookup("vault");
        KEPT.add(p.getServer());
        Listener listener = export((Listener) () -> leaked.name, null);
        p.ask(export((Listener) () -> "", null));

        show("chain", () -> Client.chain(p, new double[] {1, 2}));
        show("look", () -> Client.look(p));
        show("branch at the caller", () -> Client.alternate(p, 1) + " " + Client.alternate(p, 2));
        show("branch on a result", () -> Client.branchOnResult(p, 1) + " " + Client.branchOnResult(p, 9));
        show("early return", () -> Client.returnEarly(p, 0) + " " + Client.returnEarly(p, 3));
        show("failure in the branch not taken", () -> Client.guarded(p, null));
        show("class of the branch not taken", () -> Client.uninitialized(p, false) + " " + Client.initialized);
        show("stores", () -> Client.describe(p));
        show("store that fails", () -> Client.overrun(p, 2));
        show("calls after it", () -> p.twice(0) + p.fails());
        show("store into an object that has escaped", () -> Client.leak(p, listener));
        show("concatenation", () -> "<" + p.getPlaceName() + p.twice(2) + p.getDescription() + ">");
        show("null result", () -> Client.lookAround(p));
        show("value compared with a result", () -> Client.trust(p, 4));
        show("argument of a branch not taken", () -> Client.withhold(vault, false, new int[77]) + " " + vault.secrets());
        show("result that a filter rejects", () -> vault.count(vault.getThings()));
        BitSet bits = new BitSet();
        show("argument after a call with another filter", () -> vault.twice(1) + p.count(bits));

        List<String> heard = new ArrayList<>();
        Room room = new Room(() -> "local");
        Place mock = (Place) Proxy.newProxyInstance(Mud.class.getClassLoader(), new Class<?>[] {Place.class}, (proxy, method, values) -> {
            heard.add(method.getName());
            return method.invoke(room, values);
        });
        show("local object", () -> Client.look(room));
        show("mock", () -> { heard.clear(); Client.look(mock); return heard; });
        Method exportByJdk = Class.forName("java.rmi.server".concat(".UnicastRemoteObject")).getMethod("exportObject", Remote.class, int.class);
        Place ofJdk = (Place) exportByJdk.invoke(null, room, 0);
        show("stub of the JDK", () -> p.twice(1) + p.twice(2) + ofJdk.twice(3) + ofJdk.twice(4));
        show("members", () -> Client.class.getDeclaredFields().length + " " + Client.class.getDeclaredMethods().length);
        System.exit(0);
    }
}

/** It has no lambda, so that it can pass for a class file of Java 1.4. */
class Client {
    static boolean initialized;

    static double chain(Place r, double[] v) throws RemoteException {
        double[] first = r.add(v, v);
        double[] second = r.add(first, v);
        double[] third = r.add(second, v);
        double[] fourth = r.add(third, v);
        return r.add(fourth, v)[1];
    }

    static String look(Place p) throws RemoteException {
        String mudName = p.getServer().getMudName();
        String placeName = p.getPlaceName();
        String description = p.getDescription();
        Vector<String> things = p.getThings();
        Vector<String> names = p.getNames();
        Vector<String> exits = p.getExits();
        return Arrays.asList(mudName, placeName, description, things, names, exits).toString();
    }

    static String alternate(Place r, int i) throws RemoteException {
        String x;
        r.twice(1);
        r.twice(2);
        if (i % 2 == 0) x = r.getPlaceName();
        else x = r.getDescription();
        return x;
    }

    static int branchOnResult(Place r, int i) throws RemoteException {
        int x = r.twice(i) > 5 ? r.twice(100) : 7;
        return r.twice(x);
    }

    static int returnEarly(Place r, int i) throws RemoteException {
        if (r.twice(i) == 0) return -1;
        return r.twice(5);
    }

    static int guarded(Place r, Info info) throws RemoteException {
        int sum = r.twice(1);
        if (info != null) sum += r.twice(info.size);
        return r.twice(sum);
    }

    static int uninitialized(Place r, boolean taken) throws RemoteException {
        int sum = r.twice(1);
        if (taken) sum += r.twice(Lazy.VALUE);
        return r.twice(sum);
    }

    static String describe(Place p) throws RemoteException {
        Info info = new Info();
        info.name = p.getPlaceName();
        info.size = p.twice(3);
        String[] texts = {p.getDescription(), p.getServer().getMudName()};
        List<Object> all = new ArrayList<Object>();
        all.add(p.getThings());
        all.add(p.getExits());
        return Arrays.asList(info.name, info.size, texts[0], texts[1], all).toString();
    }

    static int overrun(Place p, int index) throws RemoteException {
        int[] sizes = new int[2];
        sizes[0] = p.twice(1);
        sizes[index] = p.twice(2);
        return p.fail();
    }

    static String leak(Place p, Listener listener) throws RemoteException {
        Info info = new Info();
        Mud.leaked = info;
        info.name = p.getPlaceName();
        return p.ask(listener);
    }

    static String lookAround(Place p) throws RemoteException {
        p.twice(1);
        return p.nowhere().getPlaceName();
    }

    static int trust(Place p, int password) throws RemoteException {
        return p.twice(2) == password ? p.twice(21) : 0;
    }

    static int withhold(Place p, boolean allowed, int[] secret) throws RemoteException {
        int size = p.twice(1);
        if (allowed && size > 0) p.count(secret);
        return p.twice(size);
    }
}

class Lazy {
    static final int VALUE = (Client.initialized = true) ? 1 : 0;
}

class Info {
    String name;
    int size;
}

interface World extends Remote {
    String getMudName() throws RemoteException;
}

interface Listener extends Remote {
    String hear() throws RemoteException;
}

interface Place extends Remote {
    World getServer() throws RemoteException;
    String getPlaceName() throws RemoteException;
    String getDescription() throws RemoteException;
    Vector<String> getThings() throws RemoteException;
    Vector<String> getNames() throws RemoteException;
    Vector<String> getExits() throws RemoteException;
    Place nowhere() throws RemoteException;
    double[] add(double[] a, double[] b) throws RemoteException;
    int twice(int x) throws RemoteException;
    int count(Object things) throws RemoteException;
    int fail() throws RemoteException;
    int fails() throws RemoteException;
    int secrets() throws RemoteException;
    String ask(Listener listener) throws RemoteException;
}

class Room implements Place {
    static int secrets;
    final World world;
    int fails;

    Room(World world) { this.world = world; }

    public World getServer() { return world; }
    public String getPlaceName() { return "hall"; }
    public String getDescription() { return "a hall"; }
    public Vector<String> getThings() { return new Vector<>(List.of("lamp")); }
    public Vector<String> getNames() { return new Vector<>(List.of("ann", "bo")); }
    public Vector<String> getExits() { return new Vector<>(List.of("north")); }
    public Place nowhere() { return null; }
    public double[] add(double[] a, double[] b) { return new double[] {a[0] + b[0], a[1] + b[1]}; }
    public int twice(int x) { return 2 * x; }
    public int count(Object things) { return 1; }
    public int fail() { return ++fails; }
    public int fails() { return fails; }
    public int secrets() { return secrets; }
    public String ask(Listener listener) throws RemoteException { return listener.hear(); }
}
