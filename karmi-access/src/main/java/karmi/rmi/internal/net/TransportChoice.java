package karmi.rmi.internal.net;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import karmi.reference.Endpoint;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.shm.ShmTechnology;
import karmi.transport.udp.UdpTechnology;
import org.jspecify.annotations.Nullable;

/** The technologies beside the ports' TCP, as {@code karmi.transport} chooses them. */
final class TransportChoice {
    /** On the class path only where Open MPI's bindings are installed. */
    private static final String MPI = "karmi.transport.mpi.MpiTechnology";

    private final Endpoint endpoint;
    private final String choice;
    private final @Nullable Technology technology;

    /** MPI is finalized only once its last listener is closed, and a program's own may hold what outlives a process. */
    private final boolean closesAtExit;

    /** Guarded by this. */
    private @Nullable List<String> addresses;

    TransportChoice(Endpoint endpoint, String choice, @Nullable Technology provided) throws IOException {
        this.endpoint = endpoint;
        this.choice = choice;
        closesAtExit = provided != null || choice.equals("mpi");
        technology = switch (choice) {
            case "tcp" -> null;
            case "udp" -> endpoint.control().keyed(new UdpTechnology(ownAddress(), 0, 0));
            case "mpi" -> mpi();
            default ->
                provided == null ? new ShmTechnology() : endpoint.control().keyed(provided);
        };
        if (choice.equals("mpi")) {
            // Its start is collective, and a rank must listen before it connects.
            listen();
        }
    }

    private static InetAddress ownAddress() {
        return LocalAddresses.localAddress(LocalAddresses.advertised().get(0));
    }

    private static Technology mpi() throws IOException {
        try {
            return Class.forName(MPI)
                    .asSubclass(Technology.class)
                    .getConstructor(InetAddress.class)
                    .newInstance(ownAddress());
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IOException("-Dkarmi.transport=mpi needs karmi-transport-mpi and mpi.jar on the class path", e);
        }
    }

    /** Starts to listen, unless it has, and returns where. */
    synchronized List<String> listen() throws IOException {
        if (addresses == null) {
            addresses = technology == null ? List.of() : listenWith(technology);
        }
        return addresses;
    }

    private List<String> listenWith(Technology chosen) throws IOException {
        try {
            Listener listener = chosen.listen(endpoint.control().acceptor());
            if (closesAtExit) {
                closeAtExit(listener);
            }
            return List.of(listener.address());
        } catch (IOException e) {
            if (choice.equals("shm")) {
                System.err.println("karmi: there is no shared memory (" + e.getMessage() + "), so calls use TCP");
            } else if (!choice.equals("auto")) {
                throw new IOException("-Dkarmi.transport=" + choice + " cannot listen: " + e.getMessage(), e);
            }
            return List.of();
        }
    }

    private void closeAtExit(Listener listener) {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(listener::close, "karmi-" + choice + "-exit"));
        } catch (IllegalStateException e) {
            // The first export comes from a shutdown hook, which needs the listener to the end.
        }
    }

    List<Technology> technologies() {
        return technology == null ? List.of() : List.of(technology);
    }

    /** Those of a server's addresses that this JVM is to try. */
    List<String> usable(List<String> offered) {
        List<String> usable = new ArrayList<>();
        for (String address : offered) {
            if (technology != null && address.startsWith(technology.scheme() + ":")) {
                usable.add(address);
            }
        }
        return usable;
    }

    void checkMayDial(String host) throws IOException {
        if (choice.equals("shm") && !LocalAddresses.isLocal(InetAddress.getByName(host))) {
            throw new ConnectException("-Dkarmi.transport=shm reaches only this host; use auto");
        }
    }
}
