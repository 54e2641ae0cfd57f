package karmi.rmi.internal.net;

import java.rmi.server.RMIClientSocketFactory;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a stub's server is.
 *
 * @param text all but the factory, as {@code SERVER PORT FASTER,... HOST,...}
 * @param server the JVM's random identity, or {@link #ANY_SERVER}
 * @param faster the addresses of its other technologies, which are tried before the port
 */
public record ServerAddress(
        String text,
        long server,
        int port,
        List<String> faster,
        List<String> hosts,
        @Nullable RMIClientSocketFactory csf) {
    /** Whichever has the port. */
    static final long ANY_SERVER = 0;

    static ServerAddress of(
            long server, int port, List<String> faster, List<String> hosts, @Nullable RMIClientSocketFactory csf) {
        String text =
                Long.toHexString(server) + " " + port + " " + String.join(",", faster) + " " + String.join(",", hosts);
        return new ServerAddress(text, server, port, faster, hosts, csf);
    }

    public static ServerAddress ofPort(String host, int port, @Nullable RMIClientSocketFactory csf) {
        return of(ANY_SERVER, port, List.of(), List.of(host), csf);
    }

    public static ServerAddress parse(String text, @Nullable RMIClientSocketFactory csf) {
        String[] parts = text.split(" ", 4);
        if (parts.length < 4) {
            throw new IllegalArgumentException("'" + text + "' is no server's address");
        }
        return new ServerAddress(
                text,
                Long.parseUnsignedLong(parts[0], 16),
                Integer.parseInt(parts[1]),
                parts[2].isEmpty() ? List.of() : List.of(parts[2].split(",", -1)),
                List.of(parts[3].split(",", -1)),
                csf);
    }

    public String host() {
        return hosts.get(0);
    }

    public boolean isSameServer(ServerAddress other) {
        return server != ANY_SERVER
                ? server == other.server
                : text.equals(other.text) && Objects.equals(csf, other.csf);
    }

    @Override
    public String toString() {
        return host() + ":" + port;
    }
}
