import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RMISocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ports, socket factories, and what happens when they fail. */
final class Listening {
    private static final List<Echo> KEPT = new CopyOnWriteArrayList<>();
    private static final AtomicInteger DIALED = new AtomicInteger();

    private record Factory(String fault) implements RMIClientSocketFactory, Serializable {
        @Override
        public Socket createSocket(String host, int port) throws IOException {
            DIALED.incrementAndGet();
            switch (fault) {
                case "checked" -> throw new IOException("our factory");
                case "refused" -> throw new java.net.ConnectException("our factory");
                case "unchecked" -> throw new IllegalStateException("our factory");
                default -> {
                    return new Socket(host, port);
                }
            }
        }
    }

    private static Echo kept() {
        KEPT.add(new Echo.Plain());
        return KEPT.get(KEPT.size() - 1);
    }

    static void run() throws Exception {
        for (String fault : List.of("checked", "refused", "unchecked", "none")) {
            Echo stub = (Echo) UnicastRemoteObject.exportObject(kept(), 0, new Factory(fault), null);
            DIALED.set(0);
            Report.value("own object, factory's fault " + fault, () -> List.of(stub.echo(1), DIALED.get() > 0));
        }
        Report.value("a registry on an anonymous port", () -> {
            Echo first = kept();
            Matcher port = Pattern.compile("\\.\\d+:(\\d+)").matcher(UnicastRemoteObject.exportObject(first, 0).toString());
            port.find();
            int number = Integer.parseInt(port.group(1));
            LocateRegistry.createRegistry(number).bind("second", UnicastRemoteObject.exportObject(kept(), number));
            return ((Echo) LocateRegistry.getRegistry("127.0.0.1", number).lookup("second")).echo("shared");
        });
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Report.value("a silent server", () -> {
                long start = System.nanoTime();
                Report.value("its registry", () -> LocateRegistry.getRegistry("127.0.0.1", silent.getLocalPort()).list());
                return "before the default time-out: " + (System.nanoTime() - start < 25e9);
            });
        }
        Report.value("equal factories share a port", () -> {
            AtomicInteger opened = new AtomicInteger();
            RMIServerSocketFactory counting = port -> {
                opened.incrementAndGet();
                return new ServerSocket(port);
            };
            Echo first = (Echo) UnicastRemoteObject.exportObject(kept(), 0, new Factory("none"), counting);
            Echo second = (Echo) UnicastRemoteObject.exportObject(kept(), 0, new Factory("none"), counting);
            return List.of(first.echo(second).equals(second), second.echo(new byte[1 << 20]).getClass(), opened);
        });
        Report.value("a server factory fails", () -> UnicastRemoteObject.exportObject(kept(), 0, null, port -> {
            throw new IOException("our factory");
        }));
        Report.value("a client factory is not serializable", () -> {
            Echo stub = (Echo) UnicastRemoteObject.exportObject(kept(), 0, Socket::new, null);
            Report.value("its stub is called", () -> stub.echo(1));
            return stub.echo(stub);
        });
        Report.value("the failure handler", Listening::failToAccept);
    }

    static void globalFactory(int port) throws Exception {
        AtomicInteger opened = new AtomicInteger();
        RMISocketFactory.setSocketFactory(new RMISocketFactory() {
            @Override
            public Socket createSocket(String host, int number) throws IOException {
                return new Factory("none").createSocket(host, number);
            }

            @Override
            public ServerSocket createServerSocket(int number) throws IOException {
                opened.incrementAndGet();
                return new ServerSocket(number);
            }
        });
        DIALED.set(0);
        Report.value("the JVM's factory", () -> {
            Echo stub = (Echo) UnicastRemoteObject.exportObject(kept(), port);
            return List.of(stub.echo(1), DIALED.get() > 0, opened);
        });
    }

    private static Object failToAccept() throws Exception {
        List<String> told = new CopyOnWriteArrayList<>();
        RMISocketFactory.setFailureHandler(failure -> told.add(failure.getMessage()) && told.size() < 3);
        java.util.logging.Logger log = java.util.logging.Logger.getLogger("sun.rmi.transport.tcp");
        log.setLevel(java.util.logging.Level.OFF);
        ServerSocket failing = new ServerSocket(0, 1, InetAddress.getLoopbackAddress()) {
            @Override
            public Socket accept() throws IOException {
                throw new IOException("our socket");
            }
        };
        UnicastRemoteObject.exportObject(kept(), 0, null, port -> failing);
        return List.of(Report.eventually(failing::isClosed), told, log.getLevel());
    }
}
