package jp.launcher.internal.hosts;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import jp.launcher.internal.LaunchException;
import jp.spi.control.Subnet;
import karmi.transport.spi.host.ProcFiles;
import org.jspecify.annotations.Nullable;

/** Chooses this host's addresses from its interfaces. Its name is never looked up: that often gives 127.0.1.1. */
public final class NetworkInterfaces {
    /** An address, with its interface's name and speed in Mbit/s. */
    record Found(String name, Subnet subnet, long speed) {}

    private static final String NUMERIC = "([0-9]{1,3}(\\.[0-9]{1,3}){3}|[0-9a-fA-F]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*)";

    private NetworkInterfaces() {}

    static void checkForm(String wanted) throws LaunchException {
        for (String part : wanted.split(",", -1)) {
            if (part.isBlank() || ((part.contains("/") || part.matches(NUMERIC)) && subnetOf(part) == null)) {
                throw LaunchException.usage(
                        "--interface needs a name or a subnet, such as ib0 or 10.1.0.0/16, not '" + part + "'.");
            }
        }
    }

    private static @Nullable Subnet subnetOf(String text) {
        String[] parts = text.split("/", -1);
        boolean ipv6 = text.contains(":");
        int bits = ipv6 ? 128 : 32;
        if (!text.matches(NUMERIC + "(/[0-9]{1,3})?") || (parts.length > 1 && Integer.parseInt(parts[1]) > bits)) {
            return null;
        }
        for (String number : ipv6 ? new String[0] : parts[0].split("\\.", -1)) {
            if (Integer.parseInt(number) > 0xFF) {
                return null;
            }
        }
        try {
            // In brackets, a malformed address is not taken for a name.
            return Subnet.parse((ipv6 ? "[" + parts[0] + "]" : parts[0]) + "/" + (parts.length > 1 ? parts[1] : bits));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** The addresses that {@code --interface} names, or without it all that another host might reach. Best first. */
    public static List<Subnet> choose(@Nullable String wanted) throws LaunchException {
        try {
            return choose(wanted, all());
        } catch (IOException e) {
            throw LaunchException.failure(
                    "Could not list the interfaces of " + ProcFiles.hostName() + ": " + e.getMessage());
        }
    }

    static List<Subnet> choose(@Nullable String wanted, List<Found> all) throws LaunchException {
        List<Found> best = new ArrayList<>(all);
        best.sort(Comparator.comparingLong(Found::speed)
                .thenComparing(found -> found.subnet().address() instanceof Inet4Address)
                .reversed());
        if (wanted == null) {
            return best.stream()
                    .map(Found::subnet)
                    .filter(subnet -> !subnet.address().isLoopbackAddress())
                    .toList();
        }
        List<Subnet> chosen = new ArrayList<>();
        for (String part : wanted.split(",", -1)) {
            Subnet range = subnetOf(part);
            for (Found found : best) {
                boolean fits = range == null
                        ? found.name().equals(part)
                        : range.contains(found.subnet().address());
                if (fits && !chosen.contains(found.subnet())) {
                    chosen.add(found.subnet());
                }
            }
        }
        if (chosen.isEmpty()) {
            throw LaunchException.failure("Host " + ProcFiles.hostName() + " has no address for --interface " + wanted
                    + ". It has "
                    + best.stream()
                            .map(found -> found.name() + " " + found.subnet().text())
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        return chosen;
    }

    private static List<Found> all() throws IOException {
        List<Found> all = new ArrayList<>();
        for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            for (InterfaceAddress own : device.isUp() ? device.getInterfaceAddresses() : List.<InterfaceAddress>of()) {
                // Made anew to lose its scope, which means nothing on another host. IPv6's link-local ones need theirs.
                InetAddress address = InetAddress.getByAddress(own.getAddress().getAddress());
                if (address instanceof Inet4Address || !address.isLinkLocalAddress()) {
                    Subnet subnet = new Subnet(address, own.getNetworkPrefixLength());
                    all.add(new Found(device.getName(), subnet, speedOf(device.getName())));
                }
            }
        }
        return all;
    }

    private static long speedOf(String name) {
        try {
            Path file = Path.of("/sys/class/net", name.split(":", -1)[0], "speed");
            return Math.max(0, Long.parseLong(Files.readAllLines(file).get(0).strip()));
        } catch (IOException | NumberFormatException e) {
            // Wireless and many virtual interfaces have none.
            return 0;
        }
    }
}
