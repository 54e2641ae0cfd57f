package jp.launcher.internal.streams;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlUplink;
import org.jspecify.annotations.Nullable;

/** A rank's side: it connects the pipes of its node to the {@link LauncherStreams}. */
public final class NodeStreams {
    private final ControlUplink launcher;
    private final @Nullable ControlLink input;
    private final List<ChunkCopier> copiers = new ArrayList<>();
    private final CountDownLatch delivered = new CountDownLatch(1);

    private volatile List<InputStream> pipes = List.of();

    /** Written under this object's lock. */
    private volatile @Nullable ControlLink output;

    /**
     * Goes through the gate, and so must come before the node starts. Prints leave from node 0, so in a large job any other rank
     * connects only when it has output of its own.
     *
     * @param launcher is closed if a link breaks, since a job must not go on with a part of its input or output
     */
    public NodeStreams(ControlUplink launcher, boolean isFirst) throws IOException {
        this.launcher = launcher;
        if (isFirst || !launcher.canEnterLater()) {
            ControlLink unused = output();
        }
        input = isFirst ? launcher.enter(LauncherStreams.INPUT_GUEST) : null;
    }

    private synchronized ControlLink output() throws IOException {
        ControlLink link = output;
        if (link == null) {
            link = launcher.enter(LauncherStreams.OUTPUT_GUEST);
            output = link;
            closer(link).start();
        }
        return link;
    }

    private void send(StreamChunk chunk) throws IOException {
        ControlLink link;
        try {
            link = output();
        } catch (IOException e) {
            launcher.close();
            throw e;
        }
        chunk.send(link);
    }

    /** Takes a process whose streams are pipes. {@link Process#destroy} would close those with bytes still in them. */
    public void attach(Process node) {
        pipes = List.of(node.getInputStream(), node.getErrorStream());
        copiers.add(sender(StreamChunk.OUTPUT, pipes.get(0)));
        copiers.add(sender(StreamChunk.ERROR, pipes.get(1)));
        copiers.forEach(Thread::start);
        if (input != null) {
            feeder(input, node.getOutputStream()).start();
        }
    }

    private ChunkCopier sender(int stream, InputStream pipe) {
        return new ChunkCopier() {
            private final byte[] buffer = new byte[StreamChunk.LARGEST];

            @Override
            StreamChunk take() throws IOException {
                int count = pipe.read(buffer);
                return count < 0 ? StreamChunk.empty(StreamChunk.END) : StreamChunk.of(stream, buffer, count);
            }

            @Override
            void give(StreamChunk chunk) throws IOException {
                send(chunk);
            }

            @Override
            void ended(boolean complete) {
                // The closer is the one to notice a broken link.
            }
        };
    }

    /** The launcher names each stream whose reader has gone, as after {@code | head}, so that the node's writes fail too. */
    private ChunkCopier closer(ControlLink link) {
        return new ChunkCopier() {
            @Override
            StreamChunk take() throws IOException {
                return StreamChunk.receive(link);
            }

            @Override
            void give(StreamChunk chunk) throws IOException {
                pipes.get(chunk.stream() - StreamChunk.OUTPUT).close();
            }

            @Override
            void ended(boolean complete) {
                if (!complete) {
                    launcher.close();
                }
                delivered.countDown();
            }
        };
    }

    private ChunkCopier feeder(ControlLink link, OutputStream pipe) {
        return new ChunkCopier() {
            private boolean unwanted;

            @Override
            StreamChunk take() throws IOException {
                return StreamChunk.receive(link);
            }

            @Override
            void give(StreamChunk chunk) throws IOException {
                unwanted = true;
                pipe.write(chunk.bytes());
                pipe.flush();
                unwanted = false;
            }

            @Override
            void ended(boolean complete) {
                if (!complete && !unwanted) {
                    // The pipe stays open, so that the program does not take this for the end of its input.
                    launcher.close();
                    return;
                }
                try {
                    pipe.close();
                } catch (IOException ignored) {
                    // The node reads no more.
                }
            }
        };
    }

    /** For what this process prints on its node's behalf. */
    public PrintStream standardOutput() {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                send(new StreamChunk(StreamChunk.OUTPUT, Arrays.copyOfRange(bytes, offset, offset + length)));
            }
        });
    }

    /** For when the node has ended, while the launcher still waits for this rank: its last output may be its first. */
    public void connectIfNeeded() throws InterruptedException {
        if (output == null) {
            ChunkCopier.drain(copiers, () -> output != null);
        }
    }

    /**
     * For when the node has ended.
     *
     * @param deliver whether the launcher is there to take the rest of the output, which this then waits for
     */
    public void close(boolean deliver) throws InterruptedException {
        try (ControlLink link = output;
                input) {
            if (deliver && link != null && !copiers.isEmpty()) {
                ChunkCopier.drain(copiers, () -> false);
                StreamChunk.empty(StreamChunk.END).send(link);
                delivered.await();
            }
        } catch (IOException e) {
            // The launcher has gone.
        }
    }
}
