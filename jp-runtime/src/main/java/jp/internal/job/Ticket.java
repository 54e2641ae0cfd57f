package jp.internal.job;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import karmi.transport.internal.Entropy;
import karmi.transport.internal.Handshake;

/**
 * Lets a process through the job's {@link Gate}s. Both sides prove that they hold it, over nonces of both, and neither
 * shows it.
 *
 * <p>It travels in the environment, where the program and its children can see it. That is why it is not the job's
 * secret, which also takes a salt that only comes through a gate. The gates are shut before {@code main} starts.
 */
public final class Ticket {
    public static final String VARIABLE = "JAVAPARTY_TICKET";

    private static final int BYTES = 32;
    private static final int NONCE = 16;
    private static final byte GUEST = 'G';
    private static final byte GATE = 'H';
    private static final byte SECRET = 'K';
    private static final int ANSWER_TIMEOUT_MILLIS = 60_000;

    /** An address that swallows packets gets longer only when no other has worked. */
    private static final int[] CONNECT_TIMEOUTS_MILLIS = {1000, 4000, 16_000};

    private final byte[] bytes;
    private final Handshake proofs;

    private Ticket(byte[] bytes) {
        this.bytes = bytes;
        proofs = new Handshake(bytes);
    }

    public static Ticket random() {
        return new Ticket(Entropy.bytes(BYTES));
    }

    public static Ticket parse(String text) {
        return new Ticket(HexFormat.of().parseHex(text));
    }

    public String text() {
        return HexFormat.of().formatHex(bytes);
    }

    byte[] secretFor(byte[] salt) {
        return proofs.proof(SECRET, salt);
    }

    /** Goes through a gate, by the first of its addresses that works, under a number that tells it who has come. */
    public Link enter(List<String> addresses, int guest) throws IOException {
        StringJoiner reasons = new StringJoiner("; ");
        boolean slow = true;
        for (int round = 0; slow && round < CONNECT_TIMEOUTS_MILLIS.length; round++) {
            reasons = new StringJoiner("; ");
            slow = false;
            for (String address : addresses) {
                try {
                    return enter(address, guest, CONNECT_TIMEOUTS_MILLIS[round]);
                } catch (IOException e) {
                    slow |= e instanceof SocketTimeoutException;
                    reasons.add(address + ": " + (e.getMessage() == null ? "it was closed" : e.getMessage()));
                }
            }
        }
        throw new IOException(reasons.toString());
    }

    private Link enter(String address, int guest, int timeoutMillis) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            int port = Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
            socket.connect(new InetSocketAddress(Subnet.hostOf(address), port), timeoutMillis);
            socket.setSoTimeout(ANSWER_TIMEOUT_MILLIS);
            Link link = new Link(socket, address);
            byte[] nonce = Entropy.bytes(NONCE);
            byte[] transcript = transcript(read(link, NONCE), nonce, guest);
            link.out.write(nonce);
            link.out.writeInt(guest);
            link.out.write(proofs.proof(GUEST, transcript));
            link.out.flush();
            expect(link, GATE, transcript);
            socket.setSoTimeout(0);
            return link;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** The gate's side of {@link #enter}. Returns the guest's number. The answer is left in the link's buffer. */
    int check(Socket socket, Link link) throws IOException {
        socket.setSoTimeout(ANSWER_TIMEOUT_MILLIS);
        byte[] nonce = Entropy.bytes(NONCE);
        link.out.write(nonce);
        link.out.flush();
        byte[] guestsNonce = read(link, NONCE);
        int guest = link.in.readInt();
        byte[] transcript = transcript(nonce, guestsNonce, guest);
        expect(link, GUEST, transcript);
        link.out.write(proofs.proof(GATE, transcript));
        socket.setSoTimeout(0);
        return guest;
    }

    private void expect(Link link, byte role, byte[] transcript) throws IOException {
        byte[] proof = proofs.proof(role, transcript);
        if (!MessageDigest.isEqual(read(link, proof.length), proof)) {
            throw new IOException("it does not belong to this job");
        }
    }

    private static byte[] transcript(byte[] gatesNonce, byte[] guestsNonce, int guest) {
        return ByteBuffer.allocate(2 * NONCE + Integer.BYTES)
                .put(gatesNonce)
                .put(guestsNonce)
                .putInt(guest)
                .array();
    }

    private static byte[] read(Link link, int count) throws IOException {
        byte[] read = new byte[count];
        link.in.readFully(read);
        return read;
    }
}
