package jp.internal.team.step;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Objects;
import jp.internal.cluster.Job;
import jp.internal.profile.ProfileHooks;
import karmi.reference.spi.ClusterControl;
import karmi.serial.ByteSink;
import karmi.serial.ByteSource;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.transport.Link;
import karmi.transport.spi.frame.FrameFormat;
import karmi.transport.spi.frame.FrameReader;
import karmi.transport.spi.frame.FrameWriter;
import org.jspecify.annotations.Nullable;

/**
 * One-way messages to and from another node, over a direct link. A message is some frames, which hold raw bytes first and then any
 * objects. One thread at a time uses a channel, and any may close it. After an exception, it is of no more use.
 */
public final class StepChannel {
    private record Ends(Link link, FrameReader reader, FrameWriter writer) {}

    private final Job job;
    private final int node;
    private final String tag;
    private final boolean opens;
    private final LinkWait wait;

    /** Null until the link is there. Written under this object's lock. */
    private volatile @Nullable Ends ends;

    private boolean closed;
    private @Nullable Encoder encoder;
    private @Nullable Decoder decoder;

    /** Frames that were read ahead while this thread could not write, and whether they end with a whole message. */
    private final ArrayDeque<ByteBuffer> readAhead = new ArrayDeque<>(0);

    private boolean wholeMessageAhead;

    /** @param opens whether this end opens the link, which the other end then takes under the same tag */
    public StepChannel(Job job, int node, String tag, boolean opens, LinkWait wait) {
        this.job = job;
        this.node = node;
        this.tag = tag;
        this.opens = opens;
        this.wait = wait;
    }

    public int node() {
        return node;
    }

    private ClusterControl cluster() {
        return job.endpoint().cluster();
    }

    private @Nullable Ends endsIfOpen() {
        Ends known = ends;
        if (known != null) {
            return known;
        }
        try {
            Link link = opens
                    ? cluster().openDirectLink(job.peer(node), tag)
                    : cluster().takeDirectLink(tag, wait.waiter());
            return link == null ? null : adopt(link);
        } catch (IOException e) {
            throw new LinkFailure(node, e);
        }
    }

    private synchronized Ends adopt(Link link) throws IOException {
        if (closed) {
            link.close();
            throw new ClosedChannelException();
        }
        Ends fresh = new Ends(link, new FrameReader(link), new FrameWriter(link));
        ends = fresh;
        return fresh;
    }

    private Ends ends() {
        return Objects.requireNonNull(ends);
    }

    boolean pollsMemory() {
        Ends known = ends;
        return known != null && known.link.pollsMemory();
    }

    void watch(boolean write) {
        Ends known = ends;
        try {
            if (known != null && write) {
                known.link.watchWrite(wait.waiter());
            } else if (known != null) {
                known.link.watchRead(wait.waiter());
            }
        } catch (IOException e) {
            throw new LinkFailure(node, e);
        }
    }

    /** Starts a frame with room for at least so many bytes, and for the start of any objects. */
    public ByteBuffer openFrame(WaitingParty party, int room) {
        for (int polls = 0; endsIfOpen() == null; polls++) {
            wait.pause(party, polls, null, null);
        }
        return ends().writer.open(room + ByteSink.MIN_CHUNK);
    }

    /** Ends the open frame, which {@link #push} then sends. */
    void seal(WaitingParty party, boolean last) {
        FrameWriter writer = ends().writer;
        writer.seal(last ? FrameFormat.LAST : 0, 0);
        if (Job.PROFILED) {
            party.sent(writer.buffer().remaining());
            ProfileHooks.sentOneWay(job, node, writer.buffer().remaining(), last);
        }
    }

    /** Returns whether all of the sealed frame is gone. */
    boolean push() {
        try {
            return ends().writer.push();
        } catch (IOException e) {
            throw new LinkFailure(node, e);
        }
    }

    int unsent() {
        return ends().writer.buffer().remaining();
    }

    /**
     * Sends the open frame.
     *
     * @param next the channel that this thread will read next, if any. Its sender may itself be waiting for room, so its message
     *     is read ahead while this frame cannot go.
     */
    public void sendFrame(WaitingParty party, boolean last, @Nullable StepChannel next) {
        seal(party, last);
        int unsent = unsent();
        for (int polls = 0; !push(); polls++) {
            StepChannel reading = next == null || next.wholeMessageAhead ? null : next;
            if ((reading != null && reading.readAhead()) || unsent() < unsent) {
                unsent = unsent();
                polls = -1;
            } else {
                wait.pause(party, polls, reading, this);
            }
        }
    }

    private boolean readAhead() {
        FrameReader reader = readerWithFrame();
        if (reader == null) {
            return false;
        }
        wholeMessageAhead = (reader.flags() & FrameFormat.LAST) != 0;
        ByteBuffer frame = reader.take();
        readAhead.add(ByteBuffer.allocate(frame.remaining()).put(frame).flip());
        return true;
    }

    private @Nullable FrameReader readerWithFrame() {
        Ends known = endsIfOpen();
        try {
            return known != null && known.reader.poll() ? known.reader : null;
        } catch (IOException e) {
            throw new LinkFailure(node, e);
        }
    }

    /** The next frame's payload if it has arrived. It is valid until the next is asked for. */
    @Nullable
    ByteBuffer pollFrame() {
        if (!readAhead.isEmpty()) {
            wholeMessageAhead &= readAhead.size() > 1;
            return readAhead.remove();
        }
        FrameReader reader = readerWithFrame();
        return reader == null ? null : reader.take();
    }

    public ByteBuffer receiveFrame(WaitingParty party) {
        for (int polls = 0; ; polls++) {
            ByteBuffer frame = pollFrame();
            if (frame != null) {
                return frame;
            }
            wait.pause(party, polls, this, null);
        }
    }

    /** Writes objects from the open frame on, as one graph, and sends the rest of the message. See {@link #sendFrame}. */
    public void sendObjects(WaitingParty party, @Nullable Object[] values, @Nullable StepChannel next) {
        if (encoder == null) {
            encoder = cluster().newEncoder(job.peer(node));
        }
        FrameWriter writer = ends().writer;
        encoder.begin(new ByteSink() {
            @Override
            public ByteBuffer open() {
                return writer.buffer();
            }

            @Override
            public ByteBuffer flush(ByteBuffer full) {
                sendFrame(party, false, next);
                writer.grow();
                return writer.open(MIN_CHUNK);
            }
        });
        for (Object value : values) {
            encoder.writeObject(value);
        }
        encoder.end();
        sendFrame(party, true, next);
    }

    /** Reads what {@link #sendObjects} wrote, which starts at the position of this frame. */
    public @Nullable Object[] receiveObjects(WaitingParty party, ByteBuffer frame, int count) {
        if (decoder == null) {
            decoder = cluster().newDecoder(job.peer(node));
        }
        decoder.begin(new ByteSource() {
            @Override
            public ByteBuffer open() {
                return frame;
            }

            @Override
            public ByteBuffer next() {
                return receiveFrame(party);
            }
        });
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = decoder.readObject();
        }
        Runnable rest = decoder.end();
        if (rest != null) {
            rest.run();
        }
        return values;
    }

    public synchronized void close() {
        closed = true;
        Ends known = ends;
        if (known != null) {
            known.link.close();
            known.writer.release();
        }
    }
}
