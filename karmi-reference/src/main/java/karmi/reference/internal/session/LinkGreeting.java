package karmi.reference.internal.session;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import karmi.transport.spi.security.Handshake;

/**
 * What a client says in the handshake.
 *
 * @param clientId the client's identity
 * @param member the member number of the endpoint that it wants, or -1
 * @param session the random identity of the session that the link belongs to
 * @param connection the link's number in the session, or {@link #CONTROL}
 * @param again whether the link replaces a broken one with that number
 * @param name the client in messages; a long one is cut
 */
record LinkGreeting(long clientId, int member, long session, int connection, boolean again, String name) {
    static final int CONTROL = 0;

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Handshake.GREETING)
                .putLong(clientId)
                .putInt(member)
                .putLong(session)
                .putInt(connection)
                .put((byte) (again ? 1 : 0));
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(text.length, bytes.remaining() - 1);
        return bytes.put((byte) length).put(text, 0, length).array();
    }

    static LinkGreeting from(ByteBuffer bytes) {
        long clientId = bytes.getLong();
        int member = bytes.getInt();
        long session = bytes.getLong();
        int connection = bytes.getInt();
        boolean again = bytes.get() != 0;
        byte[] text = new byte[Math.min(Byte.toUnsignedInt(bytes.get()), bytes.remaining())];
        bytes.get(text);
        return new LinkGreeting(clientId, member, session, connection, again, new String(text, StandardCharsets.UTF_8));
    }
}
