package karmi.rmi.internal.jrmp;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;

/**
 * An accepted socket as the JDK's RMI uses one, with its first bytes put back. It belongs to a channel, which a set
 * interrupt flag would close, and a remote method may leave its thread's flag set. So each transfer clears it.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // The real socket does its own locking.
final class JrmpSocket extends Socket {
    private final Socket socket;
    private final PushbackInputStream in;
    private final OutputStream out;
    private final JrmpCallWatcher calls = new JrmpCallWatcher();

    JrmpSocket(Socket socket, byte[] read) throws IOException {
        this.socket = socket;
        in = new PushbackInputStream(socket.getInputStream(), read.length) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                Thread.interrupted();
                int count = super.read(into, offset, length);
                calls.read(into, offset, count);
                return count;
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }
        };
        in.unread(read);
        out = new FilterOutputStream(socket.getOutputStream()) {
            @Override
            public void write(byte[] from, int offset, int length) throws IOException {
                Thread.interrupted();
                calls.over();
                out.write(from, offset, length);
            }

            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }
        };
    }

    @Override
    public InputStream getInputStream() {
        return in;
    }

    @Override
    public OutputStream getOutputStream() {
        return out;
    }

    @Override
    public InetAddress getInetAddress() {
        return socket.getInetAddress();
    }

    @Override
    public InetAddress getLocalAddress() {
        return socket.getLocalAddress();
    }

    @Override
    public int getPort() {
        return socket.getPort();
    }

    @Override
    public int getLocalPort() {
        return socket.getLocalPort();
    }

    @Override
    public void setTcpNoDelay(boolean on) throws SocketException {
        socket.setTcpNoDelay(on);
    }

    @Override
    public void setKeepAlive(boolean on) throws SocketException {
        socket.setKeepAlive(on);
    }

    @Override
    public void setSoTimeout(int millis) throws SocketException {
        socket.setSoTimeout(millis);
    }

    @Override
    public int getSoTimeout() throws SocketException {
        return socket.getSoTimeout();
    }

    @Override
    public void close() throws IOException {
        calls.over();
        super.close();
        socket.close();
    }
}
