package jp.launcher.internal.streams;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import jp.spi.control.ControlLink;
import org.jspecify.annotations.Nullable;

/** The launcher's side: it prints what the ranks' {@link NodeStreams} send, and gives its input to that of node 0. */
public final class LauncherStreams {
    // What their links say at the gate. No node or rank has such a number.
    static final int OUTPUT_GUEST = Integer.MIN_VALUE;
    static final int INPUT_GUEST = Integer.MIN_VALUE + 1;

    private final List<OutputStream> sinks =
            List.of(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));

    // Guarded by this.
    private final List<ChunkCopier> printers = new ArrayList<>();
    private final List<ControlLink> links = new ArrayList<>();
    private @Nullable InputSender input;

    /** Takes the link if it is one for streams, and returns whether it is. */
    public boolean serve(int guest, ControlLink link) {
        if (guest != OUTPUT_GUEST && guest != INPUT_GUEST) {
            return false;
        }
        synchronized (this) {
            links.add(link);
            if (guest == INPUT_GUEST) {
                input = new InputSender(link);
                input.start();
            } else {
                ChunkCopier printer = printer(link);
                printers.add(printer);
                printer.start();
            }
        }
        return true;
    }

    private ChunkCopier printer(ControlLink link) {
        return new ChunkCopier() {
            private final BitSet unread = new BitSet();

            @Override
            StreamChunk take() throws IOException {
                return StreamChunk.receive(link);
            }

            @Override
            void give(StreamChunk chunk) throws IOException {
                try {
                    sinks.get(chunk.stream() - StreamChunk.OUTPUT).write(chunk.bytes());
                } catch (IOException e) {
                    if (!unread.get(chunk.stream())) {
                        unread.set(chunk.stream());
                        StreamChunk.empty(chunk.stream()).send(link);
                    }
                }
            }

            @Override
            void ended(boolean complete) {
                try (link) {
                    if (complete) {
                        StreamChunk.empty(StreamChunk.END).send(link);
                    }
                } catch (IOException ignored) {
                    // The rank has gone, and all its output is here.
                }
            }
        };
    }

    /** For when the ranks have ended. It prints the rest of their output, unless it is hurried. */
    public synchronized void close(BooleanSupplier hurried) throws InterruptedException {
        if (input != null) {
            input.close();
        }
        if (!printers.isEmpty()) {
            ChunkCopier.drain(printers, hurried);
        }
        links.forEach(ControlLink::close);
    }
}
