package jp.spi.control;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/** An address, and how many of its first bits name its network. As text it reads {@code 10.1.2.3/16}. */
public record Subnet(InetAddress address, int prefix) {
    /** A fixed address, since the JVMs of one job can prefer different IP versions. */
    public static final Subnet LOOPBACK = parse("127.0.0.1/8");

    /** Takes a numeric address. Anything else would be looked up. */
    public static Subnet parse(String text) {
        int slash = text.indexOf('/');
        return new Subnet(numeric(text.substring(0, slash)), Integer.parseInt(text.substring(slash + 1)));
    }

    /** The host of {@code tcp:HOST:PORT} or {@code udp:HOST:PORT}. */
    static InetAddress hostOf(String listener) {
        return numeric(listener.substring(listener.indexOf(':') + 1, listener.lastIndexOf(':')));
    }

    private static InetAddress numeric(String text) {
        try {
            return InetAddress.getByName(text);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(text + " is no IP address", e);
        }
    }

    /** Puts last the listeners that only a router could reach from these subnets, since their packets may just vanish. */
    public static List<String> nearFirst(List<String> listeners, List<Subnet> own) {
        List<String> near = new ArrayList<>();
        List<String> far = new ArrayList<>();
        for (String listener : listeners) {
            boolean isNear =
                    !listener.startsWith("tcp:") && !listener.startsWith("tls:") && !listener.startsWith("udp:");
            for (Subnet subnet : own) {
                isNear = isNear || subnet.contains(hostOf(listener));
            }
            (isNear ? near : far).add(listener);
        }
        near.addAll(far);
        return near;
    }

    public boolean contains(InetAddress other) {
        byte[] mine = address.getAddress();
        byte[] theirs = other.getAddress();
        boolean same = mine.length == theirs.length;
        for (int bit = 0; same && bit < Math.min(prefix, Byte.SIZE * mine.length); bit++) {
            same = ((mine[bit / Byte.SIZE] ^ theirs[bit / Byte.SIZE]) & (0x80 >> (bit % Byte.SIZE))) == 0;
        }
        return same;
    }

    public String text() {
        return address.getHostAddress().concat("/").concat(Integer.toString(prefix));
    }
}
