package jp.launcher.internal.hosts;

import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.program.JobProgram;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.transport.Technology;
import karmi.transport.spi.TechnologyProviders;
import karmi.transport.tcp.spi.Encryption;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the network.
 *
 * @param interfaces names and subnets, with commas between
 * @param firstPort with {@code lastPort}, the ports to listen on; both are 0 for any
 * @param encryption which of the job's TCP connections have TLS
 */
public record NetworkOptions(
        String transport, @Nullable String interfaces, int firstPort, int lastPort, Encryption encryption) {
    private static final int LAST_PORT = 65535;

    public static NetworkOptions parse(
            String transport, @Nullable String interfaces, @Nullable String ports, boolean tls, boolean noTls)
            throws LaunchException {
        if (tls && noTls) {
            throw LaunchException.usage("Give --tls or --no-tls, not both.");
        }
        Encryption encryption = tls ? Encryption.ALL : noTls ? Encryption.NONE : Encryption.BETWEEN_HOSTS;
        // A node would take these for several technologies, or for the one with TLS.
        if (transport.contains(",") || transport.equals("tls") || transport.equals(NetworkConfig.TLS_BETWEEN_HOSTS)) {
            throw noSuchTransport(transport);
        }
        if (tls && transport.equals("udp")) {
            throw LaunchException.usage(
                    "--tls encrypts only TCP, so --transport udp cannot have it. Leave --tls out: UDP encrypts by itself.");
        }
        if (tls && transport.equals("mpi")) {
            throw LaunchException.usage("--tls encrypts only TCP, so --transport mpi would send calls unencrypted."
                    + " Leave one of the two out.");
        }
        if (tls && !TechnologyProviders.BUILT_IN.contains(transport)) {
            throw LaunchException.usage(
                    "--tls encrypts only TCP, so with it --transport takes auto, tcp or shm, not '" + transport + "'.");
        }
        if (interfaces != null) {
            NetworkInterfaces.checkForm(interfaces);
        }
        if (ports == null) {
            return new NetworkOptions(transport, interfaces, 0, 0, encryption);
        }
        String[] ends = ports.matches("[0-9]{1,5}(-[0-9]{1,5})?") ? ports.split("-", -1) : new String[] {"0"};
        int first = Integer.parseInt(ends[0]);
        int last = Integer.parseInt(ends[ends.length - 1]);
        if (first < 1 || first > last || last > LAST_PORT) {
            throw LaunchException.usage(
                    "--ports needs a range within 1-" + LAST_PORT + ", such as 40000-40100, not '" + ports + "'.");
        }
        return new NetworkOptions(transport, interfaces, first, last, encryption);
    }

    /** Spares the start of nodes that could only find the transport missing. */
    public void checkTransport(JobProgram program) throws LaunchException {
        if (!TechnologyProviders.BUILT_IN.contains(transport) && !program.mayProvide(Technology.class)) {
            throw noSuchTransport(transport);
        }
    }

    private static LaunchException noSuchTransport(String transport) {
        return LaunchException.usage("There is no transport '" + transport + "': --transport takes "
                + String.join(", ", TechnologyProviders.BUILT_IN) + ", or the scheme of a provider on the class path.");
    }

    /**
     * Where ranks on other hosts can reach this process. Its host may lack the nodes' network: a login host need not have
     * it, and if rank 0's does not, the other ranks must still hear that the job has failed.
     */
    public ListenAddresses gate() throws LaunchException {
        List<Subnet> own;
        try {
            own = NetworkInterfaces.choose(interfaces);
        } catch (LaunchException e) {
            own = NetworkInterfaces.choose(null);
        }
        return own.isEmpty() ? ListenAddresses.LOOPBACK : on(own);
    }

    /** No other host can reach a gate on loopback, so there the job needs nothing that is meant for other hosts. */
    public JobTicket newTicket(ListenAddresses gate) {
        boolean oneHost = gate.subnets().get(0).address().isLoopbackAddress();
        return JobTicket.random(oneHost && encryption == Encryption.BETWEEN_HOSTS ? Encryption.NONE : encryption);
    }

    ListenAddresses on(List<Subnet> subnets) {
        return new ListenAddresses(subnets, firstPort, lastPort);
    }
}
