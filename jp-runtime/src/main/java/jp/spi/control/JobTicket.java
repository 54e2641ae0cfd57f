package jp.spi.control;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.security.Handshake;
import karmi.transport.spi.security.WrongSecretException;
import karmi.transport.tcp.spi.Encryption;
import karmi.transport.tcp.spi.TlsKey;
import org.jspecify.annotations.Nullable;

/**
 * Lets a process through the job's {@link ControlAcceptor}s. Both sides prove that they hold it by the
 * transport's {@link Handshake}, and neither shows it.
 *
 * <p>It travels in the environment, where the program and its children can see it. That is why it is not the job's
 * secret, which also takes a salt that only comes through an acceptor. The acceptors that take it are closed before
 * {@code main} starts.
 */
public final class JobTicket {
    public static final String VARIABLE = "JAVAPARTY_TICKET";

    private static final int BYTES = 32;
    private static final byte SECRET = 'K';
    private static final byte SALTED_TICKET = 'G';
    private static final int ANSWER_TIMEOUT_MILLIS = 60_000;

    /** An address that swallows packets gets longer only when no other has worked. */
    private static final int[] CONNECT_TIMEOUTS_MILLIS = {1000, 4000, 16_000};

    /** A crowded acceptor hangs up on clients too. They come again, after pauses that double. */
    private static final int MOST_RETURNS = 7;

    private static final long FIRST_PAUSE_NANOS = 25_000_000;

    private final byte[] bytes;
    private final Encryption encryption;
    private final Handshake proofs;
    private @Nullable TlsKey tlsKey;

    private JobTicket(byte[] bytes, Encryption encryption) {
        this.bytes = bytes;
        this.encryption = encryption;
        proofs = new Handshake(bytes);
    }

    /** It says which links have TLS. Nothing on the wire settles that, so nothing there can turn it off. */
    public static JobTicket random(Encryption encryption) {
        return new JobTicket(Entropy.bytes(BYTES), encryption);
    }

    public static JobTicket parse(String text) {
        int digits = text.indexOf('-') + 1;
        for (Encryption encryption : Encryption.values()) {
            if (prefixOf(encryption).equals(text.substring(0, digits))) {
                return new JobTicket(HexFormat.of().parseHex(text.substring(digits)), encryption);
            }
        }
        throw new IllegalArgumentException("This is no ticket of this release");
    }

    public String text() {
        return prefixOf(encryption).concat(HexFormat.of().formatHex(bytes));
    }

    private static String prefixOf(Encryption encryption) {
        return switch (encryption) {
            case NONE -> "";
            case BETWEEN_HOSTS -> "hosts-";
            case ALL -> "tls-";
        };
    }

    public Encryption encryption() {
        return encryption;
    }

    /** A ticket that, like the job's secret, only those can have who came through the launcher's acceptor. */
    public JobTicket saltedWith(byte[] salt) {
        return new JobTicket(proofs.proof(SALTED_TICKET, salt), encryption);
    }

    public byte[] secretFor(byte[] salt) {
        return proofs.proof(SECRET, salt);
    }

    /**
     * Has the JDK read its security files now. It never tries again if it once finds no descriptor for them.
     *
     * @param far whether a link may lead to another host
     */
    void prepare(boolean far) throws IOException {
        if (encryption == Encryption.ALL || (far && encryption == Encryption.BETWEEN_HOSTS)) {
            tlsKey();
        } else {
            byte[] unused = proofs.keyFor("");
        }
    }

    private synchronized TlsKey tlsKey() throws IOException {
        if (tlsKey == null) {
            tlsKey = new TlsKey(proofs.keyFor("gate"));
        }
        return tlsKey;
    }

    /** Does the slow part of a first {@link #enter}, for a caller that has other work meanwhile. */
    public void prepareToEnter(List<String> addresses) throws IOException {
        prepare(encryption == Encryption.BETWEEN_HOSTS && areElsewhere(addresses));
    }

    /** Goes through an acceptor, by the first of its addresses that works, under a number that tells it who has come. */
    public ControlLink enter(List<String> addresses, int client) throws IOException {
        // Before connecting, since the acceptor's time limit runs from then.
        prepareToEnter(addresses);
        int timeouts = 0;
        int returns = 0;
        while (true) {
            StringJoiner reasons = new StringJoiner("; ");
            boolean slow = false;
            boolean dropped = false;
            IOException first = null;
            for (String address : addresses) {
                try {
                    return enter(address, client, CONNECT_TIMEOUTS_MILLIS[timeouts]);
                } catch (IOException e) {
                    first = first == null ? e : first;
                    slow |= e instanceof SocketTimeoutException;
                    dropped |= e instanceof Dropped;
                    reasons.add(address + ": " + e.getMessage());
                }
            }
            if (slow && timeouts < CONNECT_TIMEOUTS_MILLIS.length - 1) {
                timeouts++;
            } else if (dropped && returns < MOST_RETURNS) {
                LockSupport.parkNanos(FIRST_PAUSE_NANOS << returns++);
            } else {
                throw new IOException(reasons.toString(), first);
            }
        }
    }

    private static boolean areElsewhere(List<String> addresses) throws IOException {
        for (String address : addresses) {
            if (NetworkInterface.getByInetAddress(Subnet.hostOf(address)) == null) {
                return true;
            }
        }
        return false;
    }

    private ControlLink enter(String address, int client, int timeoutMillis) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            int port = Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
            socket.connect(new InetSocketAddress(Subnet.hostOf(address), port), timeoutMillis);
            return introduce(socket, address, client);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private ControlLink introduce(Socket socket, String address, int client) throws IOException {
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(ANSWER_TIMEOUT_MILLIS);
            HandshakeSocket connection = new HandshakeSocket(socket, tlsFor(socket), true, address);
            byte[] greeting =
                    ByteBuffer.allocate(Handshake.GREETING).putInt(client).array();
            handshakeFor(socket).authenticate(connection, greeting);
            socket.setSoTimeout(0);
            return connection.link();
        } catch (WrongSecretException | ProtocolException e) {
            throw encryption.covers(socket) ? e : new IOException("it does not belong to this job", e);
        } catch (EOFException | SocketException e) {
            throw new Dropped(e);
        }
    }

    /** The acceptor's side of {@link #enter}, which sets no time limit. The answer is left in the link's buffer. */
    Client check(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        HandshakeSocket connection = new HandshakeSocket(socket, tlsFor(socket), false, "");
        try {
            Handshake.ProvenClient proven = handshakeFor(socket).challenge(connection);
            connection.link().out.write(proven.welcome().array());
            return new Client(proven.greeting().getInt(), connection.link());
        } catch (ProtocolException e) {
            // It may be another job's client that speaks TLS. Any answer tells it that coming again is of no use.
            connection.send(ByteBuffer.allocate(Long.BYTES));
            throw e;
        }
    }

    record Client(int number, ControlLink link) {}

    private @Nullable TlsKey tlsFor(Socket socket) throws IOException {
        return encryption.covers(socket) ? tlsKey() : null;
    }

    /**
     * A link that goes without TLS for being within a host proves that too. Otherwise a user of two hosts with a common
     * address, such as Docker's, could relay it between them.
     */
    private Handshake handshakeFor(Socket socket) {
        if (encryption != Encryption.BETWEEN_HOSTS || encryption.covers(socket)) {
            return proofs;
        }
        return new Handshake(proofs.keyFor("host ".concat(ProcFiles.firstLine("/proc/sys/kernel/random/boot_id", ""))));
    }

    /** The acceptor hung up without a verdict. */
    private static final class Dropped extends IOException {
        private static final long serialVersionUID = 1;

        Dropped(IOException cause) {
            super("it was closed", cause);
        }
    }
}
