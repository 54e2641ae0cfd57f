package jp.internal.output;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * The job's standard output and error, on node 0. It writes node 0's prints directly, and the others' as their {@link
 * RemoteTerminal}s send them. No code of the program runs under its lock, so printing cannot deadlock.
 */
public final class JobTerminal extends NodeOutput {
    private static final int NOBODY = -1;

    /** Leaves the cursor at the start of a line, and keeps a narrow terminal from wrapping that. */
    private static final String STATUS_FORMAT = "\033[?7l%s\033[K\r\033[?7h";

    private final OutputStream[] streams;
    private final boolean tagged;

    /** For each stream, the node whose tagged line is unfinished. */
    private final int[] lineOwner = {NOBODY, NOBODY};

    // For each node, its last print and how much of that has come. After a relay's death a print can come twice.
    private final long[] lastPrint;
    private final int[] bytesTaken;

    /** The status line, and whether it is on the screen. */
    private String status = "";

    private boolean isStatusDrawn;

    /** Whether the last print has left the cursor inside a line, such as a prompt, which the status must not overwrite. */
    private boolean isInsideLine;

    public JobTerminal(int nodeCount, boolean tagged) {
        this(nodeCount, tagged, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    }

    JobTerminal(int nodeCount, boolean tagged, OutputStream out, OutputStream err) {
        streams = new OutputStream[] {out, err};
        this.tagged = tagged;
        lastPrint = new long[nodeCount];
        bytesTaken = new int[nodeCount];
    }

    @Override
    boolean print(int stream, byte[] bytes, int offset, int length) {
        return print(0, stream, bytes, offset, length);
    }

    @Override
    synchronized int pass(IncomingPrint print) {
        int node = print.origin;
        if (print.number > lastPrint[node]) {
            lastPrint[node] = print.number;
            bytesTaken[node] = 0;
        }
        boolean written = true;
        int end = 0;
        do {
            end += print.count;
            int fresh = end - bytesTaken[node];
            if (print.number == lastPrint[node] && fresh > 0) {
                written &= print(node, print.stream, print.piece, print.count - fresh, fresh);
                bytesTaken[node] = end;
            }
        } while (print.nextPiece());
        return written ? IncomingPrint.WRITTEN : IncomingPrint.NOT_WRITTEN;
    }

    private synchronized boolean print(int node, int stream, byte[] bytes, int offset, int length) {
        if (isClosed()) {
            return false;
        }
        try {
            draw("");
            if (tagged) {
                tag(node, stream, bytes, offset, length).writeTo(streams[stream]);
            } else {
                streams[stream].write(bytes, offset, length);
            }
            isInsideLine = length == 0 ? isInsideLine : bytes[offset + length - 1] != '\n';
            draw(status);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Keeps a line below the program's output, for a standard error that is a terminal. An empty one takes it away. */
    public synchronized void showStatus(String line) {
        status = line;
        draw(isClosed() ? "" : line);
    }

    private void draw(String line) {
        if (!isInsideLine && (isStatusDrawn || !line.isEmpty())) {
            isStatusDrawn = !line.isEmpty();
            try {
                streams[ERR].write(STATUS_FORMAT.formatted(line).getBytes(StandardCharsets.US_ASCII));
            } catch (IOException ignored) {
                // A terminal that has gone must not fail a print to a file.
            }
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
