package karmi.rmi.internal.net;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** This host's names and addresses. */
public final class LocalAddresses {
    private LocalAddresses() {}

    /** Found at first use, since the look-up can be slow. */
    private static final class Own {
        static final InetAddress NAMED = named();
        static final List<String> REACHABLE = reachable();

        private static InetAddress named() {
            try {
                return InetAddress.getLocalHost();
            } catch (UnknownHostException e) {
                return InetAddress.getLoopbackAddress();
            }
        }

        /** Many systems give their own name a loopback address, which is of no use to other hosts. */
        private static List<String> reachable() {
            List<String> found = new ArrayList<>();
            try {
                if (NAMED.isLoopbackAddress()) {
                    for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                        for (InetAddress address : Collections.list(device.getInetAddresses())) {
                            if (address instanceof Inet4Address && !address.isLoopbackAddress() && device.isUp()) {
                                found.add(address.getHostAddress());
                            }
                        }
                    }
                }
            } catch (SocketException ignored) {
                // Then there is only the name.
            }
            found.add(NAMED.getHostAddress());
            return List.copyOf(found);
        }
    }

    /** What a missing host stands for. */
    public static String localHost() {
        return Own.NAMED.getHostAddress();
    }

    /** What stubs name. As in the JDK, a program may change the property between exports. */
    static List<String> advertised() {
        String name = System.getProperty("java.rmi.server.hostname", "").strip();
        return name.isEmpty() ? Own.REACHABLE : List.of(name);
    }

    public static boolean isLocal(InetAddress address) {
        try {
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return false;
        }
    }

    /** The address of this host that the name stands for, or else loopback. */
    static InetAddress localAddress(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            return isLocal(address) ? address : InetAddress.getLoopbackAddress();
        } catch (UnknownHostException e) {
            return InetAddress.getLoopbackAddress();
        }
    }
}
