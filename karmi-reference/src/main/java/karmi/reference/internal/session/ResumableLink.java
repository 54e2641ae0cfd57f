package karmi.reference.internal.session;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * A stream of bytes that outlives its links. While it has none, it takes and gives nothing.
 *
 * <p>Each end keeps the last bytes that it wrote. On a new link it sends where in its stream those begin, and then all of
 * them, and the other end skips what it has had. So no byte arrives twice, and no call can. If more was lost than was kept,
 * it fails for good. The ends exchange no counts beforehand, so the thread that uses it needs no lock.
 */
public final class ResumableLink implements Link {
    /** What a connection keeps: its whole frame, unless a large message has made those grow. */
    public static final int KEPT = 4 << 10;

    /** What a control link keeps. */
    static final int KEPT_NOTICES = 16 << 10;

    /** Finds new links. At a server there is none, since only clients connect. */
    interface Reconnector {
        /** Must not block, and leads to {@link #offer} or {@link #fail}. */
        void reconnect(ResumableLink resumable, IOException cause) throws IOException;
    }

    private final @Nullable Reconnector reconnector;

    // These belong to the thread that reads and writes.
    private final byte[] kept;
    private Link link;
    private long sent;
    private long received;
    private boolean steady = true;

    /** What is left to do on a new link. Null while steady, and while there is no link. */
    private @Nullable Resumption resumption;

    // Guarded by this.
    private Link latest;
    private @Nullable IOException failure;
    private @Nullable Waiter waiter;

    private static final class Resumption {
        final ByteBuffer replay;
        final ByteBuffer theirStart = ByteBuffer.allocate(Long.BYTES);

        @Nullable
        ByteBuffer repeated;

        Resumption(ByteBuffer replay) {
            this.replay = replay;
        }
    }

    /** @param room how many bytes to keep; a power of two */
    ResumableLink(Link link, int room, @Nullable Reconnector reconnector) {
        this.link = link;
        this.latest = link;
        this.kept = new byte[room];
        this.reconnector = reconnector;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!steady && !(resend() && catchUp())) {
            return 0;
        }
        int count = readLink(into);
        received += count;
        return count;
    }

    private int readLink(ByteBuffer into) throws IOException {
        int count;
        try {
            count = link.read(into);
        } catch (IOException e) {
            broke(e);
            return 0;
        }
        if (count < 0) {
            broke(new EOFException("the connection was closed"));
            return 0;
        }
        return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        if (!isReady()) {
            return 0;
        }
        int count = writeLink(from);
        sent += count;
        int last = Math.min(count, kept.length);
        int place = (int) (sent - last) & (kept.length - 1);
        int first = Math.min(last, kept.length - place);
        from.get(from.position() - last, kept, place, first);
        if (first < last) {
            from.get(from.position() - last + first, kept, 0, last - first);
        }
        return count;
    }

    private int writeLink(ByteBuffer from) throws IOException {
        int start = from.position();
        try {
            return link.write(from);
        } catch (IOException e) {
            from.position(start);
            broke(e);
            return 0;
        }
    }

    /** Whether all that was written is in a link that is not known to be broken. It sends what it can to that end. */
    boolean isReady() throws IOException {
        return steady || (resend() && resumption != null && !resumption.replay.hasRemaining());
    }

    private void broke(IOException cause) throws IOException {
        checkOpen();
        if (reconnector != null) {
            reconnector.reconnect(this, cause);
        }
        steady = false;
        resumption = null;
        link.close();
    }

    /** Gives up a steady link, which the other end takes for a break, and returns whether it has. No other is sought until {@link #resume}. */
    boolean suspend() {
        if (!steady || reconnector == null) {
            return false;
        }
        steady = false;
        link.close();
        return true;
    }

    void resume() throws IOException {
        broke(new IOException("the connection was idle"));
    }

    private synchronized Link checkOpen() throws IOException {
        if (failure != null) {
            throw failure;
        }
        return latest;
    }

    /** Returns whether there is a link. */
    private boolean resend() throws IOException {
        Link offered = checkOpen();
        if (offered != link) {
            int count = (int) Math.min(sent, kept.length);
            ByteBuffer replay = ByteBuffer.allocate(Long.BYTES + count).putLong(sent - count);
            for (long offset = sent - count; offset < sent; offset++) {
                replay.put(kept[(int) offset & (kept.length - 1)]);
            }
            resumption = new Resumption(replay.flip());
            link = offered;
        }
        if (resumption != null && resumption.replay.hasRemaining()) {
            writeLink(resumption.replay);
        }
        return resumption != null;
    }

    /** Returns whether the link's next byte is a new one. */
    private boolean catchUp() throws IOException {
        Resumption open = resumption;
        if (open == null || !fill(open.theirStart)) {
            return false;
        }
        if (open.repeated == null) {
            long overlap = received - open.theirStart.getLong(0);
            if (overlap < 0 || overlap > kept.length) {
                IOException gap = new IOException("it broke in the middle of a large message");
                fail(gap);
                throw gap;
            }
            open.repeated = ByteBuffer.allocate((int) overlap);
        }
        if (!fill(open.repeated)) {
            return false;
        }
        if (!open.replay.hasRemaining()) {
            resumption = null;
            steady = true;
        }
        return true;
    }

    private boolean fill(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (readLink(bytes) == 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void watchRead(Waiter sleeper) throws IOException {
        watch(sleeper, false);
    }

    @Override
    public void watchWrite(Waiter sleeper) throws IOException {
        watch(sleeper, true);
    }

    private void watch(Waiter sleeper, boolean write) throws IOException {
        if (!steady) {
            synchronized (this) {
                waiter = sleeper;
                // A link cannot be watched both ways, so a replay that did not fit at once is polled.
                if (checkOpen() != link || (resumption != null && resumption.replay.hasRemaining())) {
                    sleeper.wake();
                    return;
                }
            }
            if (resumption == null) {
                return;
            }
        }
        try {
            if (write) {
                link.watchWrite(sleeper);
            } else {
                link.watchRead(sleeper);
            }
        } catch (IOException e) {
            broke(e);
            sleeper.wake();
        }
    }

    @Override
    public boolean pollsMemory() {
        return link.pollsMemory();
    }

    /** Goes on with this link. Any thread may call it. */
    void offer(Link fresh) {
        Link unwanted = fresh;
        synchronized (this) {
            if (failure == null) {
                unwanted = latest;
                latest = fresh;
                wake();
            }
        }
        // This is what a thread that is still using the old link notices.
        unwanted.close();
    }

    /** Ends it for good, and its methods then throw this. Any thread may call it, and the first counts. */
    public void fail(IOException cause) {
        Link last;
        synchronized (this) {
            if (failure == null) {
                failure = cause;
            }
            last = latest;
            wake();
        }
        last.close();
    }

    synchronized boolean hasFailed() {
        return failure != null;
    }

    private void wake() {
        if (waiter != null) {
            waiter.wake();
            waiter = null;
        }
    }

    @Override
    public void close() {
        fail(new ClosedChannelException());
    }
}
