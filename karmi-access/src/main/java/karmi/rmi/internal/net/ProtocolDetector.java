package karmi.rmi.internal.net;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import karmi.settings.KarmiSettings;
import karmi.transport.Link;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.tcp.spi.TcpLink;

/** Waits for the first bytes of each connection to a port, and hands it to KaRMI or to the JDK. */
final class ProtocolDetector {
    private final PortTable network;
    private final long mostSilent = KarmiSettings.maxUnproven();
    private final int patienceMillis = (int) Math.min(Integer.MAX_VALUE, KarmiSettings.handshakeMillis());
    private final AtomicBoolean warned = new AtomicBoolean();

    /** Oldest first, which is closed when there are too many, so silent ones keep no one out. Guarded by itself. */
    private final Set<Socket> silent = new LinkedHashSet<>();

    ProtocolDetector(PortTable network) {
        this.network = network;
    }

    void receive(Socket socket, ServerPort port) {
        Socket oldest = null;
        synchronized (silent) {
            if (silent.size() >= mostSilent) {
                oldest = silent.iterator().next();
                silent.remove(oldest);
            }
            silent.add(socket);
        }
        if (oldest != null) {
            StreamLink.closeQuietly(oldest);
        }
        new MiddlewareThread("karmi-admit " + port.number(), true) {
            @Override
            public void run() {
                try {
                    admit(socket, port);
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    StreamLink.closeQuietly(socket);
                } finally {
                    synchronized (silent) {
                        silent.remove(socket);
                    }
                }
            }
        }.start();
    }

    private void admit(Socket socket, ServerPort port) throws IOException {
        socket.setSoTimeout(patienceMillis);
        DataInputStream in = new DataInputStream(socket.getInputStream());
        int first = in.readInt();
        if (first == PortPreamble.JDK_MARK) {
            handToJdk(socket, port);
            return;
        }
        if (first != (int) (PortPreamble.MARK >>> Integer.SIZE) || in.readInt() != (int) PortPreamble.MARK) {
            throw new IOException("it does not speak this version of KaRMI's protocol");
        }
        StreamLink.sendPromptly(socket);
        boolean wantsTls = network.tls.isWantedFor(socket);
        socket.getOutputStream().write(PortPreamble.answer(network.identity, port.number(), wantsTls));
        socket.getOutputStream().flush();
        boolean tls = in.readBoolean() || wantsTls;
        socket.setSoTimeout(0);
        // A factory's socket may change the bytes, even if it has a channel.
        boolean plain = socket.getChannel() != null && socket.getClass().getModule() == Socket.class.getModule();
        Link link = plain ? new TcpLink(socket.getChannel()) : StreamLink.over(socket);
        network.admit(tls ? network.tls.secure(link, false) : link, port.number());
    }

    private void handToJdk(Socket socket, ServerPort port) throws IOException {
        ServerPort.JrmpAcceptor jrmpAcceptor = port.jrmpAcceptor();
        if (jrmpAcceptor != null) {
            socket.setSoTimeout(0);
            jrmpAcceptor.take(
                    socket,
                    ByteBuffer.allocate(Integer.BYTES)
                            .putInt(PortPreamble.JDK_MARK)
                            .array());
            return;
        }
        if (!warned.getAndSet(true)) {
            KarmiLogger.warn("A client of the JDK's RMI was turned away from port " + port.number()
                    + ". To serve such clients, which prove no secret, run with -Dkarmi.jrmp=true.");
        }
        socket.close();
    }
}
