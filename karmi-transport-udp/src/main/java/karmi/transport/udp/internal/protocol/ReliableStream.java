package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link, without socket, clock or lock. Its owner feeds it datagrams, calls {@link #tick} by the {@link
 * #deadline}, and after every call sends what {@link #next} yields. Times are nanoseconds, from 0 up.
 *
 * <p>Silence alone never ends an open link. Only the peer does, or its host's word that the peer's port is closed.
 */
public final class ReliableStream {
    public static final long NEVER = Long.MAX_VALUE;

    /** How long an acknowledgement waits for a reply, or the next request, to carry it. */
    static final long DELAY_NANOS = 2_000_000;

    /** A closed end gives up its undelivered bytes when the peer has been silent for so long. */
    static final long LINGER_NANOS = 600_000_000_000L;

    /** Buffers shrink when no segment has been larger than {@link #SMALL_SEGMENT} for so long. */
    private static final long SHRINK_NANOS = 1_000_000_000;

    private static final int SMALL_SEGMENT = 400;

    private final SharedLinkBudget budget;
    private final int largestDatagram;
    private final boolean isClient;
    private final StreamReceiver receiver;
    private final RetryBackoff backoff = new RetryBackoff();
    private StreamSender sender;
    private StreamState state;
    private long link;
    private boolean closed;
    private boolean doubted;

    /** Where the peer's stream ends, once it has closed. */
    private long peerEnd = -1;

    /** A datagram's stamp is the time at which it left, made unique. These are the latest of each end. */
    private long stamp;

    private long peerStamp;

    // What is owed to the peer: an OPEN or ACCEPT, a RESET, a STATUS, and whether that must be answered.
    private boolean greet;
    private boolean reset;
    private boolean report;
    private boolean ask;

    private long reportTime = NEVER;
    private long shrinkTime = NEVER;
    private long lastHeard;
    private long quietSince;

    private ReliableStream(
            StreamState state, long link, SharedLinkBudget budget, int largestDatagram, int largestWindow, long now) {
        this.state = state;
        this.isClient = state == StreamState.OPENING;
        this.link = link;
        this.budget = budget;
        this.largestDatagram = largestDatagram;
        this.receiver = new StreamReceiver(budget, largestWindow);
        this.sender = new StreamSender(budget, largestDatagram - DatagramFormat.HEADER);
        this.greet = true;
        this.lastHeard = now;
        this.quietSince = now;
        budget.join();
    }

    public static ReliableStream client(
            int nonce, SharedLinkBudget budget, int largestDatagram, int largestWindow, long now) {
        return new ReliableStream(StreamState.OPENING, (long) nonce << 32, budget, largestDatagram, largestWindow, now);
    }

    /** The end that answers a valid {@code OPEN}. Its nonce keeps two servers from having the same link. */
    public static ReliableStream server(
            ByteBuffer open, int nonce, SharedLinkBudget budget, int largestDatagram, int largestWindow, long now) {
        long link = (open.getLong(DatagramFormat.LINK_AT) & -1L << 32) | Integer.toUnsignedLong(nonce);
        return new ReliableStream(StreamState.OPEN, link, budget, agree(open, largestDatagram), largestWindow, now);
    }

    private static int agree(ByteBuffer greeting, int largestDatagram) {
        return Math.max(DatagramFormat.SMALLEST, Math.min(greeting.getInt(DatagramFormat.WINDOW_AT), largestDatagram));
    }

    public long link() {
        return link;
    }

    public StreamState state() {
        return state;
    }

    /** Whether it has no more use for its socket, once {@link #next} has yielded nothing. */
    public boolean isOver() {
        return state == StreamState.ENDED || state == StreamState.GONE;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Whether what is written can still be read by the peer, as far as this end knows. */
    public boolean peerReads() {
        return state == StreamState.OPEN && peerEnd < 0;
    }

    public boolean hasBytes() {
        return receiver.hasBytes();
    }

    public boolean hasRoom() {
        return sender.hasRoom();
    }

    public long written() {
        return sender.written();
    }

    /** Whether the bytes before this offset have arrived, or never will. */
    public boolean hasSettled(long offset) {
        return sender.acknowledged() >= offset;
    }

    public void read(ByteBuffer into) {
        receiver.read(into);
    }

    public int write(ByteBuffer from) {
        return sender.write(from);
    }

    public void close() {
        closed = true;
        if (state == StreamState.OPEN && peerEnd < 0) {
            receiver.release();
            backoff.reset();
            enquire();
        } else if (state == StreamState.OPEN) {
            end();
        } else {
            abandon();
        }
    }

    /** Asks the peer what it has received. */
    public void enquire() {
        report = true;
        ask = true;
    }

    /** Sends something, to see whether the peer's port is still open. */
    public void probe() {
        report = true;
    }

    /** The peer's port was reported closed to another link. Hosts ration such reports, so now silence counts as one. */
    public void doubt() {
        if (!doubted && state == StreamState.OPEN) {
            doubted = true;
            backoff.reset();
            enquire();
        }
    }

    /** The peer cannot be reached any more. */
    public void abandon() {
        finish(StreamState.GONE);
    }

    private void end() {
        finish(StreamState.ENDED);
        reset = true;
    }

    private void finish(StreamState last) {
        if (!isOver()) {
            state = last;
            sender.drop();
            receiver.release();
            budget.leave();
        }
    }

    /**
     * Takes in any datagram. One of another link gets no answer, since a RESET for it could be used against that link.
     *
     * @param reader where the stream's next bytes may go, if a thread is reading
     * @return whether the peer has more data on the way
     */
    public boolean receive(ByteBuffer datagram, @Nullable ByteBuffer reader, long now) {
        if (!DatagramFormat.isValid(datagram) || isOver()) {
            return false;
        }
        byte kind = datagram.get(DatagramFormat.KIND_AT);
        long named = datagram.getLong(DatagramFormat.LINK_AT);
        boolean sameClient = DatagramFormat.clientHalf(named) == DatagramFormat.clientHalf(link);
        if (kind == DatagramFormat.RESET) {
            if (named == link) {
                abandon();
            }
        } else if (kind == DatagramFormat.OPEN) {
            greet |= sameClient && state == StreamState.OPEN;
        } else if (state == StreamState.OPENING && sameClient) {
            if (kind == DatagramFormat.ACCEPT) {
                sender = new StreamSender(budget, agree(datagram, largestDatagram) - DatagramFormat.HEADER);
                link = named;
                state = StreamState.OPEN;
                greet = false;
                backoff.reset();
            } else if (kind == DatagramFormat.CHALLENGE) {
                greet = true;
                backoff.reset();
            }
        } else if (named == link && !DatagramFormat.isGreeting(datagram)) {
            return hear(datagram, kind == DatagramFormat.DATA, reader, now);
        }
        return false;
    }

    private boolean hear(ByteBuffer datagram, boolean data, @Nullable ByteBuffer reader, long now) {
        int flags = datagram.get(DatagramFormat.FLAGS_AT);
        long offset = datagram.getLong(DatagramFormat.OFFSET_AT);
        if (offset < 0 || !takeReport(datagram.position(DatagramFormat.HEADER), data, flags, now)) {
            return false;
        }
        lastHeard = now;
        quietSince = now;
        doubted = false;
        report |= (flags & DatagramFormat.ASK) != 0;
        int length = data ? datagram.remaining() : 0;
        if ((flags & DatagramFormat.GROW) != 0 && !closed) {
            receiver.wish(offset + length);
        }
        if (length > 0) {
            report |= closed || !receiver.accept(offset, datagram, reader);
            reportTime = Math.min(reportTime, now + DELAY_NANOS);
            carried(length, now);
        } else if (!data && (flags & DatagramFormat.CLOSED) != 0) {
            peerEnd = offset;
            sender.drop();
        }
        if (reader != null) {
            receiver.read(reader);
        }
        if (peerEnd >= 0 && (closed || receiver.received() >= peerEnd)) {
            end();
        }
        return (flags & DatagramFormat.MORE) != 0;
    }

    /** Learns what the peer has received. Returns false if it claims what was never sent. */
    private boolean takeReport(ByteBuffer datagram, boolean data, int flags, long now) {
        long received = datagram.getLong(DatagramFormat.RECEIVED_AT);
        long echo = datagram.getLong(DatagramFormat.ECHO_AT);
        if (!sender.hasSent(received) || echo < 0 || echo > stamp) {
            return false;
        }
        long sentAt = datagram.getLong(DatagramFormat.STAMP_AT);
        if (sentAt > peerStamp) {
            peerStamp = sentAt;
            if (sender.allow(received + datagram.getInt(DatagramFormat.WINDOW_AT)) && sender.flight.count() == 0) {
                backoff.reset();
            }
        }
        if (sender.acknowledge(received, data ? null : datagram)) {
            sender.congestion.measured(Math.max(0, now - echo));
            backoff.reset();
        }
        if ((flags & DatagramFormat.GAPS) == 0) {
            sender.flight.reported(echo, now);
        }
        return true;
    }

    private void carried(int length, long now) {
        if (length > SMALL_SEGMENT) {
            shrinkTime = now + SHRINK_NANOS;
        }
    }

    /** When {@link #tick} will next have something to do. */
    public long deadline() {
        if (isOver()) {
            return NEVER;
        }
        long soonest = Math.min(Math.min(backoff.time(), reportTime), Math.min(shrinkTime, sender.flight.lossTime()));
        return state == StreamState.OPEN ? Math.min(soonest, budget.probeTime(link, quietSince)) : soonest;
    }

    /** Call it when the datagrams that were waiting have been taken in. */
    public void tick(long now) {
        if (isOver()) {
            return;
        }
        if (now >= sender.flight.lossTime()) {
            sender.flight.findLosses(now);
        }
        if (now >= backoff.time()) {
            retry(now);
        }
        if (now >= shrinkTime) {
            shrinkTime = NEVER;
            sender.shrink();
            report |= receiver.shrink();
        }
        report |= now >= reportTime
                || (now - quietSince >= SharedLinkBudget.PROBE_STEP_NANOS && now >= budget.probeTime(link, quietSince));
    }

    private void retry(long now) {
        boolean many = backoff.expire();
        // A client that was never heard from may not exist, and must not tie up a socket.
        boolean owesBytes = !hasSettled(written()) && (isClient || peerStamp > 0);
        if (state == StreamState.OPENING) {
            greet = true;
        } else if ((doubted && many) || (closed && (owesBytes ? now - lastHeard > LINGER_NANOS : many))) {
            abandon();
        } else if (!sender.timeOut() || closed) {
            enquire();
        }
    }

    /** Puts the next datagram to send between the buffer's start and limit, or returns false if there is none. */
    public boolean next(ByteBuffer out, long now) {
        if (reset) {
            reset = false;
            DatagramFormat.signal(out, DatagramFormat.RESET, link, 0);
            return true;
        }
        if (isOver()) {
            return false;
        }
        if (greet) {
            greet = false;
            DatagramFormat.signal(
                    out,
                    state == StreamState.OPENING ? DatagramFormat.OPEN : DatagramFormat.ACCEPT,
                    link,
                    largestDatagram);
            return true;
        }
        if (state == StreamState.OPEN && (nextData(out, now) || nextStatus(out, now))) {
            return true;
        }
        setTimers(now);
        return false;
    }

    private boolean nextData(ByteBuffer out, long now) {
        int flags = sender.next(out, Math.max(stamp + 1, now));
        if (flags < 0) {
            return false;
        }
        carried(out.position() - DatagramFormat.HEADER, now);
        // Only a STATUS lists ranges, asks on behalf of earlier segments, or says that this end is closed.
        report &= receiver.hasGaps() || ask || closed;
        seal(out, DatagramFormat.DATA, receiver.hasGaps() ? flags | DatagramFormat.GAPS : flags, now);
        return true;
    }

    private boolean nextStatus(ByteBuffer out, long now) {
        ask |= sender.mustAsk();
        if (!report && !ask && !receiver.hasNews()) {
            return false;
        }
        out.clear().putLong(DatagramFormat.OFFSET_AT, sender.written()).position(DatagramFormat.HEADER);
        receiver.listRanges(out);
        seal(out, DatagramFormat.STATUS, (ask ? DatagramFormat.ASK : 0) | (closed ? DatagramFormat.CLOSED : 0), now);
        report = false;
        ask = false;
        return true;
    }

    private void seal(ByteBuffer out, byte kind, int flags, long now) {
        stamp = Math.max(stamp + 1, now);
        DatagramFormat.label(out, kind, sender.wantsLargerWindow() ? flags | DatagramFormat.GROW : flags, link);
        out.putInt(DatagramFormat.WINDOW_AT, receiver.announce())
                .putLong(DatagramFormat.STAMP_AT, stamp)
                .putLong(DatagramFormat.ECHO_AT, peerStamp)
                .putLong(DatagramFormat.RECEIVED_AT, receiver.received())
                .flip();
        reportTime = NEVER;
        quietSince = now;
    }

    private void setTimers(long now) {
        if (state == StreamState.OPENING || closed || doubted || (peerEnd < 0 && sender.isWaiting())) {
            backoff.start(sender.congestion, now);
        } else {
            backoff.reset();
        }
        if (shrinkTime == NEVER && (sender.isLarge() || receiver.isLarge())) {
            shrinkTime = now + SHRINK_NANOS;
        }
    }
}
