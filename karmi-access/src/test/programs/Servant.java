import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.lang.ref.WeakReference;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.rmi.server.Unreferenced;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

class Servant extends UnicastRemoteObject implements Service {
    private static final List<Remote> EXPORTED = new CopyOnWriteArrayList<>();
    private static final Map<String, Integer> UNREFERENCED = new ConcurrentHashMap<>();
    private static final Map<String, WeakReference<Counter>> SESSIONS = new ConcurrentHashMap<>();
    private static final Map<String, Counter> KEPT = new ConcurrentHashMap<>();

    static int fixedPort;

    Servant(int port) throws RemoteException {
        super(port);
        EXPORTED.add(this);
    }

    static void unexportAll() {
        for (Remote server : EXPORTED) {
            try {
                unexportObject(server, true);
            } catch (NoSuchObjectException e) {
                // A scenario has done it.
            }
        }
        EXPORTED.clear();
        KEPT.clear();
    }

    @Override
    public String all(boolean z, byte b, short s, char c, int i, long j, float f, double d) {
        return z + " " + b + " " + s + " " + c + " " + i + " " + j + " " + f + " " + d;
    }

    @Override
    public Object echo(Object value) {
        return value;
    }

    @Override
    public boolean same(Object first, Object second) {
        return first == second;
    }

    @Override
    public void fail(Failure failure) throws IOException {
        switch (failure) {
            case CHECKED -> throw new FileNotFoundException("our file");
            case UNCHECKED -> throw new IllegalStateException("our state");
            case REMOTE -> throw new NoSuchObjectException("our object");
            case ERROR -> throw new AssertionError("our error");
            case UNDECLARED -> Servant.<RuntimeException>sneak(new InterruptedException("our surprise"));
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Override
    public Object unserializable() {
        return new Values.NotSerializable();
    }

    @Override
    public Object unreadable() {
        return new Values.Unreadable();
    }

    @Override
    public Service self() {
        return this;
    }

    @Override
    public boolean isSelf(Service other) throws RemoteException {
        Remote own = toStub(this);
        return other != this && other.equals(own) && own.equals(other) && other.hashCode() == hashCode();
    }

    @Override
    public int countDown(Service other, int left) throws RemoteException {
        return left == 0 ? 0 : 1 + other.countDown(this, left - 1);
    }

    @Override
    public int call(Counter counter) throws RemoteException {
        return counter.next();
    }

    @Override
    public void keep(String name, Counter counter) {
        KEPT.put(name, counter);
    }

    @Override
    public Counter kept(String name) {
        return KEPT.get(name);
    }

    @Override
    public Counter make(Kind kind) throws RemoteException {
        Counter counter = kind == Kind.SERIALIZABLE ? new Values.SerializableCounter() : new Counter.Plain();
        switch (kind) {
            case PLAIN, SERIALIZABLE -> exportObject(counter, 0);
            case FIXED_PORT -> exportObject(counter, fixedPort);
            case OF_THE_JDK -> JdkExports.export(counter);
            case SCRAMBLED -> exportObject(counter, 0, new Sockets.Scrambling(), new Sockets.Scrambling());
        }
        EXPORTED.add(counter);
        return counter;
    }

    @Override
    public boolean unexportLast() throws RemoteException {
        return unexportObject(EXPORTED.get(EXPORTED.size() - 1), true);
    }

    @Override
    public boolean unexportSelfIfIdle() throws RemoteException {
        return unexportObject(this, false);
    }

    @Override
    public Service filtered() throws RemoteException {
        Servant other = new Servant(0);
        unexportObject(other, true);
        return (Service) exportObject(other, 0, ObjectInputFilter.Config.createFilter("!Values$Box"));
    }

    @Override
    public Service impatient(String host) throws RemoteException {
        Servant other = new Servant(0);
        unexportObject(other, true);
        String usual = System.setProperty("java.rmi.server.hostname", host);
        try {
            return (Service) exportObject(other, 0, new Sockets.Impatient(), null);
        } finally {
            System.setProperty("java.rmi.server.hostname", usual);
        }
    }

    @Override
    public String clientHost() throws Exception {
        return getClientHost();
    }

    @Override
    public boolean startsDaemons() {
        return new Thread().isDaemon();
    }

    @Override
    public boolean nap(int millis) {
        try {
            Thread.sleep(millis);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }

    /** Nothing here holds it. */
    private static final class Session extends Counter.Plain implements Unreferenced {
        private final String name;

        Session(String name) {
            this.name = name;
        }

        @Override
        public void unreferenced() {
            UNREFERENCED.merge(name, 1, Integer::sum);
        }
    }

    @Override
    public Counter session(String name) throws RemoteException {
        Session session = new Session(name);
        exportObject(session, 0);
        SESSIONS.put(name, new WeakReference<>(session));
        return session;
    }

    @Override
    public int timesUnreferenced(String name) {
        return UNREFERENCED.getOrDefault(name, 0);
    }

    @Override
    public boolean isCollected(String name) {
        System.gc();
        return SESSIONS.get(name).refersTo(null);
    }

    @Override
    public Object run(Task task) throws Exception {
        return task.run();
    }
}
