package jp.launcher.internal.streams;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.launcher.internal.SignalHandlers;
import jp.spi.control.ControlLink;
import karmi.transport.spi.host.ProcFiles;

/** Sends this process's standard input to node 0's rank. */
final class InputSender extends ChunkCopier {
    private static final long BACKGROUND_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ControlLink link;

    /** Closing a channel ends its read. A JVM takes 300 ms longer to exit while a thread is in one. */
    private final FileChannel input = new FileInputStream(FileDescriptor.in).getChannel();

    private final ByteBuffer buffer = ByteBuffer.allocate(StreamChunk.LARGEST);
    private final boolean rewindable = RestartedInput.positionOf(input) >= 0;
    private final boolean terminal;

    InputSender(ControlLink link) {
        this.link = link;
        String source = ProcFiles.targetOf("/proc/self/fd/0");
        terminal = source.startsWith("/dev/pts/") || source.startsWith("/dev/tty");
        if (terminal) {
            // A job in the shell's background would be stopped for reading the terminal, even if its program never asks
            // for
            // input. Without this signal the read only fails.
            SignalHandlers.ignore("TTIN");
        }
    }

    @Override
    StreamChunk take() throws ClosedChannelException {
        while (true) {
            try {
                int count = input.read(buffer.clear());
                return count < 0
                        ? StreamChunk.empty(StreamChunk.END)
                        : StreamChunk.of(StreamChunk.INPUT, buffer.array(), count);
            } catch (ClosedChannelException e) {
                throw e;
            } catch (IOException e) {
                if (!terminal) {
                    // Such as the write-only descriptor that nohup leaves.
                    return StreamChunk.empty(StreamChunk.END);
                }
                LockSupport.parkNanos(BACKGROUND_PAUSE_NANOS);
            }
        }
    }

    @Override
    void give(StreamChunk chunk) throws IOException {
        chunk.send(link);
    }

    @Override
    void ended(boolean complete) {
        try {
            if (complete) {
                StreamChunk.empty(StreamChunk.END).send(link);
            }
        } catch (IOException ignored) {
            // The rank notices that by itself.
        }
    }

    /** A file stays open for a restart, since reading one never blocks. */
    void close() throws InterruptedException {
        try {
            if (rewindable) {
                link.close();
                join();
            } else {
                input.close();
            }
        } catch (IOException ignored) {
            // Nothing more is read either way.
        }
    }
}
