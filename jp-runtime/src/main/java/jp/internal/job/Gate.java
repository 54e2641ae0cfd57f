package jp.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;

/** A loopback port that is open while a job starts, and admits those who hold its {@link Ticket}. */
public final class Gate implements Closeable {
    /** Takes over an admitted link, on a daemon thread that it may keep. */
    public interface Host {
        void serve(int node, Link link);
    }

    private static final int BACKLOG = 1024;

    private final ServerSocket listener;
    private final Ticket ticket;
    private final Host host;
    private final Set<Socket> unproven = new HashSet<>();

    public Gate(Ticket ticket, Host host) throws IOException {
        this.ticket = ticket;
        this.host = host;
        listener = new ServerSocket(0, BACKLOG, Ticket.loopback());
        new JobThread("jp-gate") {
            @Override
            public void run() {
                acceptAll();
            }
        }.start();
    }

    public int port() {
        return listener.getLocalPort();
    }

    private void acceptAll() {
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
            Link link = new Link(socket);
            int node = ticket.check(socket, link);
            // Before the answer: once every node has one, the gate can be shut at any moment.
            forget(socket);
            ticket.answer(link);
            host.serve(node, link);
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
        Link.closeQuietly(listener);
        for (Socket socket : unproven) {
            Link.closeQuietly(socket);
        }
    }
}
