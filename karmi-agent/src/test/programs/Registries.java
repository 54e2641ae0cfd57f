import java.io.Serializable;
import java.rmi.Remote;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RemoteObject;
import java.rmi.server.UnicastRemoteObject;
import java.util.ArrayList;
import java.util.List;

/** What a registry takes from its clients. The property {@code sun.rmi.registry.registryFilter} names two classes. */
final class Registries {
    private record Holder(Object held) implements Remote, Serializable {}

    private record Allowed() implements Serializable {}

    private record Denied() implements Remote, Serializable {}

    static void run(int port) throws Exception {
        Registry created = LocateRegistry.createRegistry(port);
        Registry registry = LocateRegistry.getRegistry("127.0.0.1", port);
        Report.action("bind a number", () -> registry.bind("number", new Holder(1)));
        Report.action("bind a list", () -> registry.bind("list", new Holder(new ArrayList<>())));
        Report.action("rebind a list", () -> registry.rebind("list", new Holder(new ArrayList<>())));
        try {
            registry.bind("long", new Holder(new byte[1_000_001]));
        } catch (java.rmi.RemoteException e) {
            // The JDK's server may hang up while its client still writes, so the type varies.
            System.out.println("a long array is refused");
        }
        Report.action("bind what the property allows", () -> registry.bind("allowed", new Holder(new Allowed())));
        Report.action("bind what the property denies", () -> registry.bind("denied", new Denied()));
        Holder deep = null;
        for (int depth = 0; depth < 25; depth++) {
            deep = new Holder(deep);
        }
        Holder deepest = deep;
        Report.action("bind a deep graph", () -> registry.bind("deep", deepest));
        Report.action("the creator binds anything", () -> created.bind("anything", new Holder(new ArrayList<>(List.of(1)))));
        Report.value("and clients get it", () -> registry.lookup("anything"));
        Echo echo = new Echo.Plain();
        registry.bind("echo", UnicastRemoteObject.exportObject(echo, 0));
        Report.value("the filter is the registry's own", () -> ((Echo) registry.lookup("echo")).echo(new ArrayList<>(List.of(2))));
        Report.value("names, in their order", registry::list);
        Report.value("a registry's stub", () -> ((Registry) RemoteObject.toStub(created)).list().length);
        Report.value("stack traces are suppressed", () -> {
            try {
                return registry.lookup("nothing");
            } catch (java.rmi.NotBoundException e) {
                return java.util.Arrays.stream(e.getStackTrace()).noneMatch(frame -> frame.getClassName().matches(".*Registry(Impl|Bindings)"));
            }
        });
        Report.value("also those of causes", () -> {
            try {
                return ((Echo) registry.lookup("echo")).echo(new AssertionError());
            } catch (java.rmi.ServerError e) {
                return e.getCause().getStackTrace().length;
            }
        });
        Report.value("unexport the registry", () -> UnicastRemoteObject.unexportObject(created, false));
    }
}
