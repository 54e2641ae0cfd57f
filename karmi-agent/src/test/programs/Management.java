import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.UnicastRemoteObject;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;

/** JMX connectors in the program's own registries. */
final class Management {
    private static final MBeanServer BEANS = MBeanServerFactory.createMBeanServer("ours");

    static JMXServiceURL url(String connector, int registry) throws Exception {
        return new JMXServiceURL("service:jmx:rmi://" + connector + "/jndi/rmi://127.0.0.1:" + registry + "/jmx");
    }

    static void run(int port, int later, int byHand) throws Exception {
        Echo echo = new Echo.Plain();
        for (String address : List.of("127.0.0.1", "127.0.0.1:" + port)) {
            Registry registry = LocateRegistry.createRegistry(port);
            registry.bind("echo", UnicastRemoteObject.exportObject(echo, 0));
            JMXConnectorServer server = JMXConnectorServerFactory.newJMXConnectorServer(url(address, port), null, BEANS);
            Report.value(address.contains(":") ? "JMX on its registry's port" : "JMX", () -> visit(server, port));
            Report.value("names", () -> new TreeSet<>(List.of(LocateRegistry.getRegistry("127.0.0.1", port).list())));
            Report.action("its name is taken", () -> registry.bind("jmx", echo));
            server.stop();
            Report.value("names after its stop", registry::list);
            UnicastRemoteObject.unexportObject(registry, true);
            UnicastRemoteObject.unexportObject(echo, true);
            Report.eventually(() -> isFree(port));
        }

        JMXConnectorServer early = new RMIConnectorServer(url("127.0.0.1", later), Map.of(), null, BEANS);
        LocateRegistry.createRegistry(later);
        Report.value("JMX before its registry", () -> visit(early, later));

        RMIJRMPServerImpl impl = new RMIJRMPServerImpl(0, null, null, Map.of());
        JMXConnectorServer unnamed = new RMIConnectorServer(new JMXServiceURL("service:jmx:rmi://127.0.0.1"), null, impl, BEANS);
        unnamed.start();
        LocateRegistry.createRegistry(byHand).bind("jmx", impl.toStub());
        Report.value("JMX bound by the program", () -> visit(unnamed, byHand));
        Report.value("a connector without beans", () -> new RMIConnectorServer(url("127.0.0.1", later), null).isActive());
    }

    private static boolean isFree(int port) {
        try (java.net.ServerSocket socket = new java.net.ServerSocket(port)) {
            return true;
        } catch (java.io.IOException e) {
            return false;
        }
    }

    private static Object visit(JMXConnectorServer server, int port) throws Exception {
        server.start();
        try (JMXConnector client = JMXConnectorFactory.connect(url("", port))) {
            return client.getMBeanServerConnection().getDefaultDomain();
        }
    }
}
