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
 * @param direct whether it is a {@link DirectLink}
 * @param name the client in messages, or the tag of a direct link; a long one is cut
 */
record LinkGreeting(
        long clientId, int member, long session, int connection, boolean again, boolean direct, String name) {
    static final int CONTROL = 0;

    private static final int AGAIN = 1;
    private static final int DIRECT = 2;

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Handshake.GREETING)
                .putLong(clientId)
                .putInt(member)
                .putLong(session)
                .putInt(connection)
                .put((byte) ((again ? AGAIN : 0) | (direct ? DIRECT : 0)));
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(text.length, bytes.remaining() - 1);
        return bytes.put((byte) length).put(text, 0, length).array();
    }

    static LinkGreeting from(ByteBuffer bytes) {
        long clientId = bytes.getLong();
        int member = bytes.getInt();
        long session = bytes.getLong();
        int connection = bytes.getInt();
        int flags = bytes.get();
        byte[] text = new byte[Math.min(Byte.toUnsignedInt(bytes.get()), bytes.remaining())];
        bytes.get(text);
        return new LinkGreeting(
                clientId,
                member,
                session,
                connection,
                (flags & AGAIN) != 0,
                (flags & DIRECT) != 0,
                new String(text, StandardCharsets.UTF_8));
    }
}
