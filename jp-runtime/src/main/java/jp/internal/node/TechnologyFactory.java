package jp.internal.node;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import jp.spi.control.ListenAddresses;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.transport.Technology;
import karmi.transport.shm.ShmTechnology;
import karmi.transport.spi.TechnologyProviders;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.tcp.TcpTechnology;
import karmi.transport.tcp.TlsTechnology;
import karmi.transport.udp.UdpTechnology;

/** Makes the technologies that a {@link NetworkConfig} names. */
final class TechnologyFactory {
    /** On the class path only where Open MPI's bindings are installed. */
    private static final String MPI = "karmi.transport.mpi.MpiTechnology";

    private TechnologyFactory() {}

    static Technology[] of(List<String> schemes, ListenAddresses listening) throws NodeStartException {
        int first = listening.firstPort();
        int last = listening.lastPort();
        List<Technology> all = new ArrayList<>();
        for (String scheme : schemes) {
            switch (scheme) {
                case "shm" -> all.add(first == 0 ? new ShmTechnology() : new ShmTechnology(bells(first, last)));
                case "mpi" -> all.add(mpi(usable(listening.subnets()).get(0), first, last));
                case "tcp", "tls", NetworkConfig.TLS_BETWEEN_HOSTS, "udp" -> {
                    for (InetAddress address : usable(listening.subnets())) {
                        all.add(overIp(scheme, address, first, last));
                    }
                }
                default -> all.add(provided(scheme));
            }
        }
        return all.toArray(new Technology[0]);
    }

    /** A job of one node needs no technology, but must not hide a mistake that would stop a larger one. */
    static void check(List<String> schemes) throws NodeStartException {
        for (String scheme : schemes) {
            if (!scheme.equals("tls") && !TechnologyProviders.BUILT_IN.contains(scheme)) {
                provided(scheme);
            }
        }
    }

    /** Only a node can tell, since it alone has the program's class path and JVM options. */
    private static Technology provided(String scheme) throws NodeStartException {
        TechnologyProviders providers = new TechnologyProviders();
        Technology technology = providers.find(scheme);
        if (technology != null) {
            return technology;
        }
        String missing = "There is no transport '" + scheme + "' on " + ProcFiles.hostName() + ": --transport takes "
                + providers.choices() + ".";
        throw providers.failure() == null
                ? new NodeStartException(NodeStartException.USAGE, missing)
                : new NodeStartException(missing + " A provider cannot be loaded: " + providers.failure());
    }

    private static Technology overIp(String scheme, InetAddress local, int firstPort, int lastPort) {
        return switch (scheme) {
            case "tcp" -> new TcpTechnology(local, firstPort, lastPort);
            case "tls" -> new TlsTechnology(local, firstPort, lastPort);
            case NetworkConfig.TLS_BETWEEN_HOSTS -> new TlsTechnology(local, firstPort, lastPort).onlyBetweenHosts();
            case "udp" -> new UdpTechnology(local, firstPort, lastPort);
            default -> throw new IllegalArgumentException("There is no technology " + scheme);
        };
    }

    /** On a loopback address of their own, so that they keep to the range and yet take no port that TCP needs. */
    private static Technology bells(int firstPort, int lastPort) {
        return new TcpTechnology(Subnet.parse("127.0.0.2/8").address(), firstPort, lastPort);
    }

    private static Technology mpi(InetAddress local, int firstPort, int lastPort) throws NodeStartException {
        try {
            return Class.forName(MPI)
                    .asSubclass(Technology.class)
                    .getConstructor(InetAddress.class, int.class, int.class)
                    .newInstance(local, firstPort, lastPort);
        } catch (ReflectiveOperationException e) {
            throw new NodeStartException("The transport mpi cannot be loaded: " + e);
        }
    }

    /** Leaves out what this JVM cannot bind, such as IPv6 under {@code preferIPv4Stack}, unless that is all. */
    private static List<InetAddress> usable(List<Subnet> subnets) {
        List<InetAddress> usable = new ArrayList<>();
        for (Subnet subnet : subnets) {
            if (subnets.size() > 1 && canBind(subnet.address())) {
                usable.add(subnet.address());
            }
        }
        return usable.isEmpty() ? List.of(subnets.get(0).address()) : usable;
    }

    private static boolean canBind(InetAddress address) {
        try (ServerSocket socket = new ServerSocket(0, 1, address)) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
