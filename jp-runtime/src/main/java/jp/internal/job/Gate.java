package jp.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Ports that are open while a job starts, and admit those who hold its {@link Ticket}. */
public final class Gate implements Closeable {
    /** Takes over an admitted link, on a daemon thread that it may keep. */
    public interface Host {
        void serve(int guest, Link link);
    }

    private static final int BACKLOG = 4096;

    private final List<ServerSocket> listeners = new ArrayList<>();
    private final Ticket ticket;
    private final Host host;
    private final Set<Socket> unproven = new HashSet<>();

    /** Opens a port on each address that can have one, and fails if none can. */
    public Gate(Ticket ticket, Listening where, Host host) throws IOException {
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
            new JobThread("jp-gate") {
                @Override
                public void run() {
                    acceptAll(listener);
                }
            }.start();
        }
    }

    private static ServerSocket bind(InetAddress address, Listening where) throws IOException {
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

    /** What {@link Ticket#enter} takes. */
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
            while (true) {
                Socket socket = listener.accept();
                synchronized (this) {
                    unproven.add(socket);
                }
                // A thread each, so that a stranger who says nothing holds up nobody.
                new JobThread("jp-link") {
                    @Override
                    public void run() {
                        admit(socket);
                    }
                }.start();
            }
        } catch (IOException e) {
            close();
        }
    }

    private void admit(Socket socket) {
        try {
            Link link = new Link(socket, "");
            int guest = ticket.check(socket, link);
            // Before the answer: once every node has one, the gate can be shut at any moment.
            forget(socket);
            link.out.flush();
            host.serve(guest, link);
        } catch (IOException e) {
            Link.closeQuietly(socket);
            forget(socket);
        }
    }

    private synchronized void forget(Socket socket) {
        unproven.remove(socket);
    }

    /** Admits nobody more. Links that were admitted stay open. */
    @Override
    public synchronized void close() {
        for (ServerSocket listener : listeners) {
            Link.closeQuietly(listener);
        }
        for (Socket socket : unproven) {
            Link.closeQuietly(socket);
        }
    }
}
