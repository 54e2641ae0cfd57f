package jp.internal.output;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlMessage;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.StackReserve;
import org.jspecify.annotations.Nullable;

/** Sends a node's prints to the {@link JobTerminal} on node 0, and waits until each has been written. */
public final class RemoteTerminal implements NodeOutput {
    /** Enough to write to a socket and read from it, with a thread's first use of one. */
    private static final int FRAMES_OF_A_PRINT = 40;

    /** The first print loads classes too, and a class whose initializer overflows stays unusable. */
    private static final int FRAMES_OF_THE_FIRST = 400;

    private final ControlLink link;
    private final ControlLink control;
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable Executor platformThread;
    private boolean unwatched;
    private int frames = FRAMES_OF_THE_FIRST;

    /** @param far whether a network is in between, which could swallow a print without a word */
    public RemoteTerminal(ControlLink link, ControlLink control, boolean far) {
        this.control = control;
        unwatched = far;
        this.link = link;
        // Loads that class while there is room.
        StackReserve.require(0);
    }

    @Override
    public synchronized boolean print(int stream, byte[] bytes, int offset, int length) {
        // An overflow inside the socket would leave half a print in the stream, or the socket's lock held for ever.
        StackReserve.require(frames);
        frames = FRAMES_OF_A_PRINT;
        if (unwatched) {
            watchNodeZero();
        }
        if (!Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
            return send(stream, bytes, offset, length);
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
        return CompletableFuture.supplyAsync(() -> send(stream, bytes, offset, length), platformThread)
                .join();
    }

    /** A print can rightly block for any time, so only a session's beats can tell that node 0 is out of reach. */
    private void watchNodeZero() {
        new JobThread("jp-print-watch") {
            @Override
            public void run() {
                PeerControl.of(Job.current().peer(0)).watch();
            }
        }.start();
        unwatched = false;
    }

    @Override
    public void close() {
        closed.countDown();
        link.close();
    }

    private boolean send(int stream, byte[] bytes, int offset, int length) {
        try {
            link.out.writeByte(stream);
            link.out.writeInt(length);
            link.out.write(bytes, offset, length);
            link.out.flush();
            return link.in.readBoolean();
        } catch (IOException e) {
            awaitVerdict();
            return false;
        }
    }

    /** A node must not go on while its output is lost. The launcher ends it, unless the job is ending anyway. */
    private void awaitVerdict() {
        control.send(ControlMessage.of(ControlMessage.Kind.MUTED));
        boolean interrupted = false;
        while (closed.getCount() > 0) {
            try {
                closed.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
