package jp.internal.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * Lets a node through the job's {@link Gate}s. It has two random halves: the node shows the first, and the gate answers
 * with the second.
 *
 * <p>It travels in the environment, where the program and its children can see it. That is why it is not the job's
 * secret: the gates are shut before {@code main} starts, and from then on a ticket opens nothing.
 */
public final class Ticket {
    public static final String VARIABLE = "JAVAPARTY_TICKET";

    private static final int HALF = 16;
    private static final int ANSWER_TIMEOUT_MILLIS = 60_000;

    private final byte[] bytes;

    private Ticket(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Ticket random() {
        return new Ticket(randomBytes(2 * HALF));
    }

    static Ticket parse(String text) {
        return new Ticket(HexFormat.of().parseHex(text));
    }

    public String text() {
        return HexFormat.of().formatHex(bytes);
    }

    /** Reads the kernel's generator directly where it can, since loading the security providers is slow. */
    static byte[] randomBytes(int count) {
        byte[] random = new byte[count];
        try (InputStream in = new FileInputStream("/dev/urandom")) {
            if (in.readNBytes(random, 0, count) == count) {
                return random;
            }
        } catch (IOException e) {
            // There is no such device here.
        }
        new SecureRandom().nextBytes(random);
        return random;
    }

    /** A fixed address, since the JVMs of one job can prefer different IP versions. */
    static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    /** Goes through the gate at a port of this host. */
    Link enter(int port, int node) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(loopback(), port));
            Link link = new Link(socket);
            link.out.write(bytes, 0, HALF);
            link.out.writeInt(node);
            link.out.flush();
            expectHalf(socket, link, HALF);
            return link;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** The gate's side of {@link #enter}. Returns the node's number. */
    int check(Socket socket, Link link) throws IOException {
        expectHalf(socket, link, 0);
        return link.in.readInt();
    }

    void answer(Link link) throws IOException {
        link.out.write(bytes, HALF, HALF);
        link.out.flush();
    }

    private void expectHalf(Socket socket, Link link, int offset) throws IOException {
        socket.setSoTimeout(ANSWER_TIMEOUT_MILLIS);
        // All bytes are compared, so that the time taken tells nothing.
        int difference = 0;
        for (int i = 0; i < HALF; i++) {
            difference |= link.in.readByte() ^ bytes[offset + i];
        }
        if (difference != 0) {
            throw new IOException("the other side does not belong to this job");
        }
        socket.setSoTimeout(0);
    }
}
