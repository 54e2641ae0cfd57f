package jp.spi.control;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import karmi.transport.spi.waiting.BlockingBytes;
import karmi.transport.tcp.spi.TlsKey;
import org.jspecify.annotations.Nullable;

/**
 * Carries the transport's handshake over a socket that is to become a {@link ControlLink}. The server's first message goes
 * ahead of TLS, so that the client of a job without TLS is not left waiting for the server to speak.
 */
final class HandshakeSocket implements BlockingBytes {
    private final Socket socket;
    private final @Nullable TlsKey tls;
    private final boolean client;
    private final String address;
    private @Nullable ControlLink link;

    HandshakeSocket(Socket socket, @Nullable TlsKey tls, boolean client, String address) {
        this.socket = socket;
        this.tls = tls;
        this.client = client;
        this.address = address;
    }

    /** The first call starts TLS, if the link has it. */
    ControlLink link() throws IOException {
        if (link == null) {
            link = new ControlLink(socket, tls == null ? socket : tls.secure(socket, client), address);
        }
        return link;
    }

    @Override
    public void send(ByteBuffer bytes) throws IOException {
        OutputStream out = link == null && !client ? socket.getOutputStream() : link().out;
        out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        out.flush();
    }

    @Override
    public ByteBuffer receive(int count) throws IOException {
        InputStream in = link == null && client ? socket.getInputStream() : link().in;
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes);
    }
}
