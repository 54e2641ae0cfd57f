package karmi.rmi.internal.net;

import java.nio.ByteBuffer;

/**
 * What goes over a port's connection before KaRMI's handshake. The client goes first, as in the JDK's protocol, so that a
 * port can serve both, and a JDK server hangs up at once. The server's answer ends with whether it wants TLS, and the
 * client's last byte says whether TLS follows.
 */
final class PortPreamble {
    /** "KaRMI", "P" for a port, and the version. */
    static final long MARK = 0x4B61_524D_4950_0002L;

    /** "JRMI", with which the JDK's clients start. */
    static final int JDK_MARK = 0x4A52_4D49;

    static final int ANSWER = 2 * Long.BYTES + Integer.BYTES + 1;

    private PortPreamble() {}

    static ByteBuffer question() {
        return ByteBuffer.allocate(Long.BYTES).putLong(MARK).flip();
    }

    /** The port is the server's own, which a client behind a forwarder cannot know. */
    static byte[] answer(long server, int port, boolean wantsTls) {
        return ByteBuffer.allocate(ANSWER)
                .putLong(MARK)
                .putLong(server)
                .putInt(port)
                .put((byte) (wantsTls ? 1 : 0))
                .array();
    }

    static ByteBuffer decision(boolean tls) {
        return ByteBuffer.wrap(new byte[] {(byte) (tls ? 1 : 0)});
    }
}
