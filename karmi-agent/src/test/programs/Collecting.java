import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.rmi.MarshalledObject;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.rmi.server.Unreferenced;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** What may be collected, and when objects hear that their clients have gone. */
public final class Collecting {
    public static final List<Remote> STUBS = new ArrayList<>();
    public static List<Object> firstShop;
    private static Echo stale;

    /** An application, which a loader of its own defines. */
    public static final class Deployed implements Callable<Object> {
        public interface Own extends Remote {
            String name() throws java.rmi.RemoteException;
        }

        @Override
        public Object call() throws Exception {
            Own service = () -> "deployed";
            Own stub = (Own) UnicastRemoteObject.exportObject(service, 0);
            String answer = Boolean.getBoolean("deployed.calls") ? stub.name() : "exported";
            UnicastRemoteObject.unexportObject(service, true);
            return answer;
        }
    }

    /** An application whose calls carry its own classes. The JVM's other applications have classes of the same names. */
    public static final class DeployedShop implements Callable<Object> {
        public record Order(int count) implements Serializable {}

        public interface Own extends Remote {
            Order[] twice(Order order) throws RemoteException;
        }

        @Override
        public Object call() throws Exception {
            Own service = order -> new Order[] {order, new Order(2 * order.count())};
            Remote exported = UnicastRemoteObject.exportObject(service, 0);
            if (firstShop == null) {
                firstShop = List.of(service, new MarshalledObject<>(exported));
            }
            Own first = (Own) ((MarshalledObject<?>) firstShop.get(1)).get();
            STUBS.add(first);
            return ((Own) exported).twice(new Order(1))[1].count() + first.twice(new Order(10))[1].count();
        }
    }

    private static final class Session extends Echo.Plain implements Unreferenced {
        final AtomicInteger told = new AtomicInteger();

        @Override
        public void unreferenced() {
            told.incrementAndGet();
        }
    }

    static void loaderOfFirstExport() throws Exception {
        // The JDK holds an application's own classes softly, so it is no oracle for this.
        if (Boolean.getBoolean("deployed.unloads") && !isCollected(deploy())) {
            System.out.println("a stopped application stays loaded");
        }
        Report.value("an exporter's context class loader is unloaded", () -> isCollected(exportOnce()));
        System.setProperty("deployed.calls", "true");
        Report.action("an application is deployed twice", () -> List.of(deploy(), deploy()));
        Report.value("applications with classes of the same names", () -> List.of(
                callIn(newLoader(), "DeployedShop"), callIn(newLoader(), "DeployedShop"), callIn(newLoader(), "DeployedShop")));
    }

    private static WeakReference<?> exportOnce() throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[0]);
        return Contexts.under(loader, () -> {
            Echo service = new Echo.Plain();
            UnicastRemoteObject.exportObject(service, 0);
            UnicastRemoteObject.unexportObject(service, true);
            return new WeakReference<>(loader);
        });
    }

    private static WeakReference<?> deploy() throws Exception {
        try (URLClassLoader loader = newLoader()) {
            callIn(loader, "Deployed");
            return new WeakReference<>(loader);
        }
    }

    private static Object callIn(ClassLoader loader, String application) throws Exception {
        return Contexts.under(loader, (Callable<?>) loader.loadClass("Collecting$" + application).getConstructor().newInstance());
    }

    private static URLClassLoader newLoader() {
        URL[] classes = {Collecting.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(classes) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                Class<?> known = findLoadedClass(name);
                return known != null ? known : name.contains("$Deployed") ? findClass(name) : super.loadClass(name, resolve);
            }
        };
    }

    static void run() {
        Report.value("an unexported object whose stub is kept", () -> isCollected(useAndUnexport()));
        Report.value("its stub", () -> stale.echo(1));
        Session session = new Session();
        Report.value("a saved stub that is read and dropped, twice", () -> {
            Remote stub = UnicastRemoteObject.exportObject(session, 0);
            MarshalledObject<Remote> saved = new MarshalledObject<>(stub);
            for (int round = 1; round <= 2; round++) {
                int wanted = round;
                saved.get();
                Report.eventually(() -> session.told.get() >= wanted);
            }
            Reference.reachabilityFence(stub);
            return session.told;
        });
    }

    private static WeakReference<?> useAndUnexport() throws Exception {
        Echo service = new Echo.Plain();
        stale = (Echo) UnicastRemoteObject.exportObject(service, 0);
        stale.echo(service);
        UnicastRemoteObject.unexportObject(service, true);
        return new WeakReference<>(service);
    }

    private static boolean isCollected(WeakReference<?> reference) throws Exception {
        return Report.eventually(() -> reference.refersTo(null));
    }
}
