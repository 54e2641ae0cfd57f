package jp.internal.output;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlSender;
import jp.spi.control.JobTicket;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.StackReserve;
import org.jspecify.annotations.Nullable;

/**
 * Sends a node's prints, and those from below, up the tree to the {@link JobTerminal} on node 0, and waits until each has been
 * written. If the node above dies and the job goes on, this one connects to node 0 itself.
 */
public final class RemoteTerminal extends NodeOutput {
    /** Enough to write to a socket and read from it, with a thread's first use of one. */
    private static final int FRAMES_OF_A_PRINT = 40;

    /** The first print loads classes too, and a class whose initializer overflows stays unusable. */
    private static final int FRAMES_OF_THE_FIRST = 400;

    /** The link to the node above. */
    private static final class Uplink {
        final Job job;
        final int node;
        final ControlLink link;
        final List<String> rootGate;
        boolean watched;

        Uplink(Job job, int node, ControlLink link, List<String> rootGate) {
            this.job = job;
            this.node = node;
            this.link = link;
            this.rootGate = rootGate;
        }
    }

    private final int self;
    private final JobTicket ticket;
    private final ControlSender control;
    private final boolean far;

    /** Signals a new uplink, and the closing. */
    private final Object changes = new Object();

    private volatile @Nullable Uplink uplink;

    // Guarded by this.
    private @Nullable Executor platformThread;
    private int frames = FRAMES_OF_THE_FIRST;
    private long prints;

    /** @param far whether a network is in between, which could swallow a print without a word */
    public RemoteTerminal(int self, JobTicket ticket, ControlSender control, boolean far) {
        this.self = self;
        this.ticket = ticket;
        this.control = control;
        this.far = far;
        // Loads that class while there is room.
        StackReserve.require(0);
    }

    /** Connects to the node above, through its gate. */
    public void connect(Job job, int node, List<String> gate, List<String> rootGate) throws IOException {
        Uplink opened = new Uplink(job, node, ticket.enter(gate, self), rootGate);
        synchronized (changes) {
            uplink = opened;
            changes.notifyAll();
        }
    }

    @Override
    public void accept(int deadNode) {
        super.accept(deadNode);
        Uplink lost = uplink;
        if (lost == null || lost.node != deadNode) {
            return;
        }
        lost.link.close();
        new JobThread("jp-print-reconnect") {
            @Override
            public void run() {
                try {
                    connect(lost.job, 0, lost.rootGate, lost.rootGate);
                } catch (IOException | OutOfMemoryError e) {
                    control.send(ControlMessage.of(ControlMessage.Kind.MUTED, 0));
                }
            }
        }.start();
    }

    @Override
    synchronized boolean print(int stream, byte[] bytes, int offset, int length) {
        // An overflow inside the socket would leave half a print in the stream, or the socket's lock held for ever.
        StackReserve.require(frames);
        frames = FRAMES_OF_A_PRINT;
        long number = ++prints;
        if (!JobThread.isCurrentVirtual()) {
            return send(stream, number, bytes, offset, length);
        }
        // An interrupt would close the socket under a virtual thread. Joining ignores one, and keeps the flag.
        if (platformThread == null) {
            platformThread = Executors.newSingleThreadExecutor(task -> new JobThread("jp-print") {
                @Override
                public void run() {
                    task.run();
                }
            });
        }
        return CompletableFuture.supplyAsync(() -> send(stream, number, bytes, offset, length), platformThread)
                .join();
    }

    private boolean send(int stream, long number, byte[] bytes, int offset, int length) {
        for (Uplink up = otherThan(null); up != null; ) {
            try {
                IncomingPrint.writeHeader(up.link.out, stream, self, number);
                IncomingPrint.writePart(up.link.out, bytes, offset, length, true);
                int answer = awaitAnswer(up);
                if (answer != IncomingPrint.AGAIN) {
                    return answer == IncomingPrint.WRITTEN;
                }
            } catch (IOException e) {
                up = replace(up);
            }
        }
        return false;
    }

    @Override
    synchronized int pass(IncomingPrint print) {
        Uplink up = otherThan(null);
        if (up == null) {
            return IncomingPrint.NOT_WRITTEN;
        }
        try {
            IncomingPrint.writeHeader(up.link.out, print.stream, print.origin, print.number);
            do {
                IncomingPrint.writePart(up.link.out, print.piece, 0, print.count, print.isLastPiece());
            } while (print.nextPiece());
            return awaitAnswer(up);
        } catch (IOException e) {
            replace(up);
            while (print.nextPiece()) {
                // The rest comes again too.
            }
            return IncomingPrint.AGAIN;
        } catch (OutOfMemoryError e) {
            // Half a print may be in the stream.
            up.link.close();
            throw e;
        }
    }

    private static int awaitAnswer(Uplink up) throws IOException {
        up.link.out.flush();
        return up.link.in.readByte();
    }

    /** A node must not go on while its output is lost. The launcher ends it or the node above, unless the job is ending anyway. */
    private @Nullable Uplink replace(Uplink broken) {
        control.send(ControlMessage.of(ControlMessage.Kind.MUTED, broken.node));
        return otherThan(broken);
    }

    /** Waits for an uplink, and gives null once this is closed. */
    private @Nullable Uplink otherThan(@Nullable Uplink broken) {
        boolean interrupted = false;
        synchronized (changes) {
            while (uplink == broken && !isClosed()) {
                try {
                    changes.wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Uplink up = isClosed() ? null : uplink;
        if (up != null && far && !up.watched) {
            watch(up);
        }
        return up;
    }

    /** A print can rightly block for any time, so only a session's beats can tell that the node above is out of reach. */
    private static void watch(Uplink up) {
        new JobThread("jp-print-watch") {
            @Override
            public void run() {
                PeerControl.of(up.job.peer(up.node)).watch();
            }
        }.start();
        up.watched = true;
    }

    @Override
    public void close() {
        super.close();
        synchronized (changes) {
            changes.notifyAll();
        }
        Uplink up = uplink;
        if (up != null) {
            up.link.close();
        }
    }
}
