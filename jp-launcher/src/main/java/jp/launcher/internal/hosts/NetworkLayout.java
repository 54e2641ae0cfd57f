package jp.launcher.internal.hosts;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.launcher.internal.LaunchException;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.transport.tcp.spi.Encryption;

/**
 * Which technologies a job uses, and where each node listens.
 *
 * @param reason why, for {@code --verbose}
 * @param forgoesRdma whether only the default of encrypting keeps the job from using RDMA
 */
public record NetworkLayout(List<NetworkConfig> wirings, String reason, boolean forgoesRdma) {
    /** Each costs a node a thread, and its peers an attempt. */
    private static final int MOST_ADDRESSES = 8;

    private static final String ASKED = ", as --transport asks";
    private static final String FOR_TLS = ", as --tls asks";

    public static NetworkLayout onOneHost(NetworkOptions options, int nodeCount, List<Subnet> chosen) {
        List<String> schemes = schemesOf(options, true);
        NetworkConfig wiring = new NetworkConfig(
                schemes, options.on(options.interfaces() == null ? List.of(Subnet.LOOPBACK) : chosen), true);
        String why = options.transport().equals("auto")
                ? ", since all nodes share a host"
                : schemes.get(0).equals("tls") ? FOR_TLS : ASKED;
        return new NetworkLayout(
                Collections.nCopies(nodeCount, wiring), schemes.get(0).concat(why), false);
    }

    /** Takes each rank's host. */
    public static NetworkLayout of(NetworkOptions options, List<HostDescription> hosts) throws LaunchException {
        String transport = options.transport();
        HostDescription first = hosts.get(0);
        for (HostDescription host : hosts) {
            if (transport.equals("mpi") && !host.noMpi().isEmpty()) {
                throw MpiBindings.unavailable(host.name(), host.noMpi());
            }
            if (transport.equals("shm") && !host.id().equals(first.id())) {
                throw LaunchException.failure("The transport shm cannot reach from host " + first.name() + " to host "
                        + host.name() + ". With --transport auto, it serves the nodes that share a host.");
            }
        }
        if (hosts.stream().allMatch(host -> host.id().equals(first.id()))) {
            return onOneHost(options, hosts.size(), first.subnets());
        }
        List<String> schemes = schemesOf(options, false);
        String reason = transport + ASKED;
        boolean forgoesRdma = false;
        if (options.encryption() == Encryption.ALL) {
            reason = (transport.equals("auto") ? "shm within a host, and between hosts tls" : "tls") + FOR_TLS;
        } else if (schemes.contains(NetworkConfig.TLS_BETWEEN_HOSTS)) {
            reason = schemes.get(0).equals("shm") ? "shm" : "tcp";
            reason += " within a host, and between hosts tls, since there is no --no-tls";
            forgoesRdma = transport.equals("auto") && whyNotMpi(hosts).isEmpty();
        } else if (transport.equals("auto")) {
            String whyNot = whyNotMpi(hosts);
            schemes = whyNot.isEmpty() ? List.of("shm", "mpi", "tcp") : schemes;
            reason = "shm within a host, and between hosts "
                    + (whyNot.isEmpty() ? "mpi, since all have an RDMA adapter" : "tcp, since " + whyNot);
        }
        Set<InetAddress> ambiguous = ambiguous(hosts);
        List<NetworkConfig> wirings = new ArrayList<>();
        for (HostDescription host : hosts) {
            List<Subnet> own = host.subnets().stream()
                    .filter(subnet -> !ambiguous.contains(subnet.address()))
                    .limit(MOST_ADDRESSES)
                    .toList();
            if (own.isEmpty()) {
                throw LaunchException.failure("Host " + host.name() + " has no address that other hosts could reach"
                        + (options.interfaces() == null ? "." : " for --interface " + options.interfaces() + "."));
            }
            wirings.add(new NetworkConfig(schemes, options.on(own), false));
        }
        return new NetworkLayout(wirings, reason, forgoesRdma);
    }

    private static List<String> schemesOf(NetworkOptions options, boolean oneHost) {
        String tcp = switch (options.encryption()) {
            case NONE -> "tcp";
            case BETWEEN_HOSTS -> oneHost ? "tcp" : NetworkConfig.TLS_BETWEEN_HOSTS;
            case ALL -> "tls";
        };
        return switch (options.transport()) {
            case "auto", "shm" -> List.of("shm", tcp);
            case "tcp" -> List.of(tcp);
            default -> List.of(options.transport());
        };
    }

    /** Without a fabric MPI would only add its own costs to TCP's. All ranks must start it, or none. */
    private static String whyNotMpi(List<HostDescription> hosts) {
        for (HostDescription host : hosts) {
            if (!host.fabric()) {
                return host.name() + " has no RDMA adapter for mpi";
            }
            if (!host.noMpi().isEmpty()) {
                return "on " + host.name() + " " + host.noMpi();
            }
        }
        return "";
    }

    /** Addresses that several hosts have, such as a container bridge's. A call to one could reach the wrong node. */
    private static Set<InetAddress> ambiguous(List<HostDescription> hosts) {
        Map<InetAddress, String> owners = new HashMap<>();
        Set<InetAddress> ambiguous = new HashSet<>();
        for (HostDescription host : hosts) {
            for (Subnet subnet : host.subnets()) {
                String other = owners.put(subnet.address(), host.id());
                if (other != null && !other.equals(host.id())) {
                    ambiguous.add(subnet.address());
                }
            }
        }
        return ambiguous;
    }

    public boolean usesMpi() {
        return wirings.size() > 1 && wirings.get(0).schemes().contains("mpi");
    }
}
