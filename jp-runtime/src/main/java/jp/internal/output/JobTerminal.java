package jp.internal.output;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import jp.internal.cluster.Job;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlLink;

/**
 * The job's standard output and error, on node 0. It writes node 0's prints directly, and the others' as their {@link
 * RemoteTerminal}s send them. No code of the program runs under its lock, so printing cannot deadlock.
 */
public final class JobTerminal implements NodeOutput, ControlAcceptor.Host, IntConsumer {
    private static final int NOBODY = -1;
    private static final int USUAL_PRINT_BYTES = 8192;

    private final OutputStream[] streams = {
        new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err)
    };
    private final boolean tagged;
    private final Map<Integer, ControlLink> links = new ConcurrentHashMap<>();

    /** For each stream, the node whose tagged line is unfinished. */
    private final int[] lineOwner = {NOBODY, NOBODY};

    private volatile boolean closed;

    public JobTerminal(boolean tagged, boolean keepGoing) {
        this.tagged = tagged;
        if (keepGoing) {
            Job.current().deadNodes().observe(this);
        }
    }

    /** A node that died in the middle of a large print must not keep the others from printing. */
    @Override
    public void accept(int deadNode) {
        ControlLink link = links.get(deadNode);
        if (link != null) {
            link.close();
        }
    }

    @Override
    public boolean print(int stream, byte[] bytes, int offset, int length) {
        return print(0, stream, bytes, offset, length);
    }

    @Override
    public void serve(int node, ControlLink link) {
        links.put(node, link);
        byte[] piece = new byte[USUAL_PRINT_BYTES];
        try {
            while (true) {
                int stream = link.in.readByte();
                int length = link.in.readInt();
                link.out.writeBoolean(relay(node, stream, length, link, piece));
                link.out.flush();
            }
        } catch (IOException e) {
            // If the node lives, its next print fails, and it tells the launcher.
            link.close();
        } catch (OutOfMemoryError e) {
            // The node's prints fail from now on, rather than wait for ever.
            link.close();
            throw e;
        }
    }

    /** A large print goes through in pieces, under one hold of the lock, since this node's heap may not fit it. */
    private boolean relay(int node, int stream, int length, ControlLink link, byte[] piece) throws IOException {
        int count = Math.min(length, piece.length);
        link.in.readFully(piece, 0, count);
        synchronized (this) {
            boolean written = print(node, stream, piece, 0, count);
            for (int left = length - count; left > 0; left -= count) {
                count = Math.min(left, piece.length);
                link.in.readFully(piece, 0, count);
                written &= print(node, stream, piece, 0, count);
            }
            return written;
        }
    }

    @Override
    public void close() {
        closed = true;
        for (ControlLink link : links.values()) {
            link.close();
        }
    }

    private synchronized boolean print(int node, int stream, byte[] bytes, int offset, int length) {
        if (closed) {
            return false;
        }
        try {
            if (tagged) {
                tag(node, stream, bytes, offset, length).writeTo(streams[stream]);
            } else {
                streams[stream].write(bytes, offset, length);
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Starts each line with its node. Another node's unfinished line is ended first. */
    private ByteArrayOutputStream tag(int node, int stream, byte[] bytes, int offset, int length) {
        byte[] tag = ("[" + node + "] ").getBytes(StandardCharsets.US_ASCII);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (int i = offset; i < offset + length; i++) {
            if (lineOwner[stream] != node) {
                if (lineOwner[stream] != NOBODY) {
                    lines.write('\n');
                }
                lines.writeBytes(tag);
            }
            lines.write(bytes[i]);
            lineOwner[stream] = bytes[i] == '\n' ? NOBODY : node;
        }
        return lines;
    }
}
