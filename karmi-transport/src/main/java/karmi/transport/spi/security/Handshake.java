package karmi.transport.spi.security;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.waiting.BlockingBytes;

/**
 * How both ends of a new link prove the secret without showing it.
 *
 * <ol>
 *   <li>The server sends the protocol's mark and a nonce.
 *   <li>The client sends the mark, its own nonce, a greeting, and its proof.
 *   <li>The server sends a verdict and its proof.
 * </ol>
 *
 * <p>A proof is an HMAC of the prover's role, both nonces and the greeting, so it is of no use on another link or in
 * the other direction. The client goes first, so a stranger who connects learns nothing. All sizes are fixed.
 */
public final class Handshake {
    /** The size of what the client says about itself. */
    public static final int GREETING = 96;

    /** "KaRMI", and the version of the wire protocol. */
    private static final long MARK = 0x4B61_524D_4900_0002L;

    private static final int NONCE = 16;
    private static final int PROOF = 32;
    private static final byte CLIENT = 'C';
    private static final byte SERVER = 'S';
    private static final byte KEY = 'T';
    private static final byte ACCEPTED = 1;

    /** The client has proved the secret, but the server lacks descriptors. Its limit follows its proof. */
    private static final byte FULL = 2;

    private final Hmac hmac;
    private volatile boolean open;

    public Handshake(byte[] secret) {
        hmac = new Hmac(secret);
    }

    /** From now on this end accepts any proof. It still gives its own, for the peers that check. */
    public void openToAnyone() {
        open = true;
    }

    /** The client's part. */
    public void authenticate(BlockingBytes exchange, byte[] greeting) throws IOException {
        byte[] clientNonce = Entropy.bytes(NONCE);
        checkMark(exchange);
        byte[] serverNonce = exchange.receive(NONCE).array();
        byte[] transcript = transcript(serverNonce, clientNonce, greeting);
        exchange.send(ByteBuffer.allocate(Long.BYTES + NONCE + GREETING + PROOF)
                .putLong(MARK)
                .put(clientNonce)
                .put(greeting)
                .put(proof(CLIENT, transcript))
                .flip());
        byte verdict = exchange.receive(1).get();
        if (verdict != ACCEPTED && verdict != FULL) {
            throw new WrongSecretException("it has a different secret", null);
        }
        if (!receiveProof(exchange, SERVER, transcript)) {
            throw new WrongSecretException("it did not prove the secret", null);
        }
        if (verdict == FULL) {
            throw new OutOfDescriptorsException(
                    "it", exchange.receive(Long.BYTES).getLong());
        }
    }

    /**
     * The server's part, up to the verdict.
     *
     * @throws IOException unless the client has proved the secret
     */
    public ProvenClient challenge(BlockingBytes exchange) throws IOException {
        byte[] serverNonce = Entropy.bytes(NONCE);
        exchange.send(ByteBuffer.allocate(Long.BYTES + NONCE)
                .putLong(MARK)
                .put(serverNonce)
                .flip());
        checkMark(exchange);
        byte[] clientNonce = exchange.receive(NONCE).array();
        byte[] greeting = exchange.receive(GREETING).array();
        byte[] transcript = transcript(serverNonce, clientNonce, greeting);
        if (!receiveProof(exchange, CLIENT, transcript)) {
            exchange.send(ByteBuffer.allocate(1));
            throw new IOException("the client did not prove the secret");
        }
        ByteBuffer welcome = ByteBuffer.allocate(1 + PROOF).put(ACCEPTED).put(proof(SERVER, transcript));
        return new ProvenClient(ByteBuffer.wrap(greeting), welcome.flip());
    }

    /**
     * A client that has proved the secret.
     *
     * @param welcome the last message, which the server sends once it is ready for the client
     */
    public record ProvenClient(ByteBuffer greeting, ByteBuffer welcome) {
        /** The last message in place of the welcome, for a client that is turned away. */
        public ByteBuffer refusal(OutOfDescriptorsException cause) {
            return ByteBuffer.allocate(welcome.remaining() + Long.BYTES)
                    .put(welcome.duplicate())
                    .put(0, FULL)
                    .putLong(cause.limit)
                    .flip();
        }
    }

    private boolean receiveProof(BlockingBytes exchange, byte role, byte[] transcript) throws IOException {
        return MessageDigest.isEqual(exchange.receive(PROOF).array(), proof(role, transcript)) || open;
    }

    private static void checkMark(BlockingBytes exchange) throws IOException {
        if (exchange.receive(Long.BYTES).getLong() != MARK) {
            throw new ProtocolException("it does not speak this version of KaRMI's protocol");
        }
    }

    private static byte[] transcript(byte[] serverNonce, byte[] clientNonce, byte[] greeting) {
        return ByteBuffer.allocate(2 * NONCE + GREETING)
                .put(serverNonce)
                .put(clientNonce)
                .put(greeting)
                .array();
    }

    /** A key for one purpose, which says nothing about the secret or about the key of another. */
    public byte[] keyFor(String purpose) {
        return proof(KEY, purpose.getBytes(StandardCharsets.UTF_8));
    }

    public byte[] proof(byte role, byte[] transcript) {
        return hmac.of(new byte[] {role}, transcript);
    }
}
