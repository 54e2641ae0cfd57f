package jp.spi.control;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import jp.internal.cluster.JobThread;
import karmi.settings.KarmiSettings;

/** Ports that are open while a job starts, and admit those who hold its {@link JobTicket}. */
public final class ControlAcceptor implements Closeable {
    /** Takes over an admitted link, on a daemon thread that it may keep. */
    public interface Host {
        void serve(int client, ControlLink link);
    }

    private static final int BACKLOG = 4096;

    private final List<ServerSocket> listeners = new ArrayList<>();
    private final JobTicket ticket;
    private final Host host;
    private final UnprovenSockets unproven;

    /** Opens a port on each address that can have one, and fails if none can. */
    public ControlAcceptor(JobTicket ticket, ListenAddresses where, Host host) throws IOException {
        this(ticket, where, host, new UnprovenSockets(KarmiSettings.maxUnproven(), KarmiSettings.handshakeMillis()));
    }

    ControlAcceptor(JobTicket ticket, ListenAddresses where, Host host, UnprovenSockets unproven) throws IOException {
        this.unproven = unproven;
        this.ticket = ticket;
        this.host = host;
        StringJoiner reasons = new StringJoiner("; ");
        for (Subnet subnet : where.subnets()) {
            try {
                listeners.add(bind(subnet.address(), where));
            } catch (IOException e) {
                reasons.add(subnet.address().getHostAddress() + ": " + e.getMessage());
            }
        }
        if (listeners.isEmpty()) {
            throw new IOException(reasons.toString());
        }
        for (ServerSocket listener : listeners) {
            new JobThread("jp-acceptor") {
                @Override
                public void run() {
                    acceptAll(listener);
                }
            }.start();
        }
    }

    private static ServerSocket bind(InetAddress address, ListenAddresses where) throws IOException {
        for (int port = where.firstPort(); ; port++) {
            try {
                return new ServerSocket(port, BACKLOG, address);
            } catch (BindException e) {
                if (port >= where.lastPort()) {
                    throw port == 0
                            ? e
                            : new IOException("no port from " + where.firstPort() + " to " + port + " is free", e);
                }
            }
        }
    }

    /** What {@link JobTicket#enter} takes. */
    public List<String> addresses() {
        List<String> addresses = new ArrayList<>();
        for (ServerSocket listener : listeners) {
            String ip = listener.getInetAddress().getHostAddress();
            addresses.add(String.join(":", "tcp", ip, Integer.toString(listener.getLocalPort())));
        }
        return addresses;
    }

    private void acceptAll(ServerSocket listener) {
        try {
            ticket.prepare(!listener.getInetAddress().isLoopbackAddress());
        } catch (IOException e) {
            // This JVM cannot speak TLS. Each client finds that out for itself, and says so.
        }
        while (!listener.isClosed()) {
            try {
                listener.setSoTimeout(unproven.expelLate());
                receive(listener.accept());
            } catch (SocketTimeoutException e) {
                // Someone's time is up.
            } catch (IOException | OutOfMemoryError e) {
                // Descriptors, threads or memory are short, or the acceptor was closed, which ends the loop.
                unproven.relieve();
            }
        }
    }

    /** A thread each, so that a stranger who says nothing holds up nobody. */
    private void receive(Socket socket) {
        try {
            if (unproven.enter(socket)) {
                new JobThread("jp-link") {
                    @Override
                    public void run() {
                        admit(socket);
                    }
                }.start();
            }
        } catch (OutOfMemoryError e) {
            ControlLink.closeQuietly(socket);
            unproven.leave(socket);
            throw e;
        }
    }

    private void admit(Socket socket) {
        JobTicket.Client client = null;
        try {
            client = ticket.check(socket);
        } catch (IOException e) {
            return;
        } finally {
            if (client == null) {
                ControlLink.closeQuietly(socket);
            }
            // Before the answer: once every node has one, the acceptor can be closed at any moment.
            unproven.leave(socket);
        }
        try {
            client.link().out.flush();
        } catch (IOException e) {
            client.link().close();
            return;
        }
        host.serve(client.number(), client.link());
    }

    /** Admits nobody more. Links that were admitted stay open. */
    @Override
    public void close() {
        for (ServerSocket listener : listeners) {
            ControlLink.closeQuietly(listener);
        }
        unproven.close();
    }
}
