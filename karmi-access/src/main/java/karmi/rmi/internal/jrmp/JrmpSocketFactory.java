package karmi.rmi.internal.jrmp;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.rmi.internal.net.ServerPort;
import org.jspecify.annotations.Nullable;

/** Shares a port with the JDK, whose server socket accepts those of the port's connections that speak its protocol. */
public final class JrmpSocketFactory implements RMIServerSocketFactory, ServerPort.JrmpAcceptor {
    /** A port that is taken again keeps its factory. By that, the JDK lets open connections reach the new objects. */
    private static final Map<Object, JrmpSocketFactory> BY_PORT = new ConcurrentHashMap<>();

    private final int port;

    // Guarded by this.
    private final ArrayDeque<Socket> waiting = new ArrayDeque<>();
    private @Nullable ServerSocket current;

    private JrmpSocketFactory(int port) {
        this.port = port;
    }

    public static JrmpSocketFactory of(ServerPort port) {
        JrmpSocketFactory factory = BY_PORT.computeIfAbsent(port.key(), key -> new JrmpSocketFactory(port.number()));
        port.setJrmpAcceptor(factory);
        return factory;
    }

    public static Registry createRegistry(ServerPort port) throws RemoteException {
        return LocateRegistry.createRegistry(port.requested(), port.csf(), of(port));
    }

    /** Returns false only if it is busy and not forced. */
    public static boolean unexport(Remote server, boolean force) {
        try {
            return UnicastRemoteObject.unexportObject(server, force);
        } catch (NoSuchObjectException e) {
            return true;
        }
    }

    @Override
    public synchronized void take(Socket socket, byte[] read) throws IOException {
        if (current == null) {
            throw new SocketException("nothing is exported on this port");
        }
        waiting.add(new JrmpSocket(socket, read));
        notifyAll();
    }

    @Override
    public synchronized ServerSocket createServerSocket(int requested) throws IOException {
        ServerSocket socket = new ServerSocket() {
            @Override
            public Socket accept() throws IOException {
                return next(this);
            }

            @Override
            public int getLocalPort() {
                return port;
            }

            @Override
            public void close() throws IOException {
                super.close();
                shut(this);
            }
        };
        current = socket;
        return socket;
    }

    private synchronized Socket next(ServerSocket asking) throws IOException {
        while (current == asking && waiting.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException ignored) {
                // A server socket takes no notice of interrupts.
            }
        }
        if (current != asking) {
            throw new SocketException("Socket is closed");
        }
        return waiting.remove();
    }

    private synchronized void shut(ServerSocket closed) throws IOException {
        if (current == closed) {
            current = null;
            notifyAll();
            while (!waiting.isEmpty()) {
                waiting.remove().close();
            }
        }
    }
}
