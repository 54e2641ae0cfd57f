package jp.internal.team.step;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import jp.internal.cluster.Job;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in recursive doubling. The nodes stand at the corners of a hypercube, and each exchanges one message with each
 * neighbour. If their number is no power of two, some corners have a second node, the guest, which hands its part to its host
 * first and gets the result last.
 *
 * <p>Every collective operation takes these same steps, whatever it carries. So a node ends one only if all have made the same
 * call, and no difference between calls can leave two nodes waiting for each other.
 */
public final class Butterfly {
    /** The most bytes of an array that travels in one piece. */
    public static final int SHORT_ARRAY_BYTES = 16 << 10;

    private static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES + 1;
    private static final int ADDRESS_BYTES = 2 * Integer.BYTES;
    private static final int MOST_RAW_BYTES = 60 << 10;

    private final Job job;
    final LinkWait wait = new LinkWait();

    /** The node of each rank. */
    final int[] placement;

    private final int nodeCount;

    /** The corner of each of the job's nodes that takes part. */
    final int[] corners;

    final int corner;
    final boolean isGuest;

    /** The way to this node's guest or host, if it has one. */
    final @Nullable StepChannel companion;

    /** The ways to the corners that differ from this one in the lowest bit, the next, and so on. A guest has none. */
    final StepChannel[] neighbours;

    /** @param tag the same on all nodes, and that of no other butterfly */
    public Butterfly(Job job, String tag, int[] placement) {
        this.job = job;
        this.placement = placement;
        // In the order of their first ranks, so that neighbours tend to hold sibling subtrees.
        int[] nodes = new int[job.nodeCount()];
        int count = 0;
        corners = new int[job.nodeCount()];
        Arrays.fill(corners, -1);
        for (int node : placement) {
            if (corners[node] < 0) {
                corners[node] = count;
                nodes[count++] = node;
            }
        }
        nodeCount = count;
        int guests = count - Integer.highestOneBit(count);
        int index = corners[job.node()];
        for (int i = 0; i < count; i++) {
            corners[nodes[i]] = i < 2 * guests ? i / 2 : i - guests;
        }
        corner = corners[job.node()];
        isGuest = index < 2 * guests && index % 2 == 1;
        companion = index < 2 * guests ? channelTo(nodes[index ^ 1], tag) : null;
        neighbours = new StepChannel[isGuest ? 0 : Integer.numberOfTrailingZeros(count - guests)];
        for (int bit = 0; bit < neighbours.length; bit++) {
            int other = corner ^ (1 << bit);
            neighbours[bit] = channelTo(nodes[other < guests ? 2 * other : other + guests], tag);
        }
    }

    public boolean hasNodeWithSeveralMembers() {
        return nodeCount < placement.length;
    }

    private StepChannel channelTo(int node, String tag) {
        int opener = Math.max(node, job.node());
        return new StepChannel(job, node, tag.concat("/").concat(Integer.toString(opener)), opener != node, wait);
    }

    /**
     * Leaves in the exchange the parcels for this node's members, or the one result of a reduction.
     *
     * @throws CallMismatch if a neighbour has made another call
     */
    public void run(Exchange exchange, WaitingParty party) {
        fold(exchange);
        if (companion != null && isGuest) {
            List<Parcel> leaving = exchange.parcels;
            exchange.parcels = new ArrayList<>();
            if (exchange.fold == null) {
                exchange.parcels = leaving;
                leaving = takeParcels(exchange, parcel -> placement[parcel.to()] != job.node(), parcel -> true);
            }
            send(companion, exchange, leaving, party, null);
            exchange.sum = 0;
            receive(companion, exchange, party);
            return;
        }
        if (companion != null) {
            receive(companion, exchange, party);
        }
        for (int bit = 0; bit < neighbours.length; bit++) {
            send(neighbours[bit], exchange, parcelsAcross(exchange, 1 << bit), party, neighbours[bit]);
            receive(neighbours[bit], exchange, party);
        }
        if (companion != null) {
            send(companion, exchange, parcelsForGuest(exchange, companion.node()), party, null);
        }
    }

    private List<Parcel> parcelsAcross(Exchange exchange, int bit) {
        return exchange.fold != null || exchange.parcels.isEmpty()
                ? exchange.parcels
                : takeParcels(
                        exchange, parcel -> ((corners[placement[parcel.to()]] ^ corner) & bit) != 0, parcel -> true);
    }

    private List<Parcel> parcelsForGuest(Exchange exchange, int guest) {
        return exchange.fold != null || exchange.parcels.isEmpty()
                ? exchange.parcels
                : takeParcels(
                        exchange,
                        parcel -> placement[parcel.to()] == guest,
                        parcel -> placement[parcel.from()] != guest);
    }

    /**
     * Gives the parcels that are to be sent.
     *
     * @param moved chooses among those for one member, which then leave the exchange
     * @param shared chooses among those for all, which also stay
     */
    private static List<Parcel> takeParcels(Exchange exchange, Predicate<Parcel> moved, Predicate<Parcel> shared) {
        List<Parcel> leaving = new ArrayList<>();
        List<Parcel> staying = new ArrayList<>();
        for (Parcel parcel : exchange.parcels) {
            boolean forAll = parcel.to() == Parcel.ALL;
            boolean leaves = (forAll ? shared : moved).test(parcel);
            if (leaves) {
                leaving.add(parcel);
            }
            if (forAll || !leaves) {
                staying.add(parcel);
            }
        }
        exchange.parcels = staying;
        return leaving;
    }

    private void fold(Exchange exchange) {
        if (exchange.fold != null) {
            Parcel.foldSiblings(exchange.parcels, placement.length, exchange.fold);
        }
    }

    private void send(
            StepChannel channel,
            Exchange exchange,
            List<Parcel> parcels,
            WaitingParty party,
            @Nullable StepChannel next) {
        Object carried = job.memory().release(channel.node());
        Elements elements = exchange.elements;
        int count = parcels.size();
        int each = ADDRESS_BYTES + (elements == null ? 0 : exchange.length * elements.bytes);
        int room = (int) Math.min(MOST_RAW_BYTES, HEADER_BYTES + (long) count * each);
        boolean hasObjects = carried != null || (elements == null && count > 0);
        ByteBuffer frame = channel.openFrame(party, room);
        int end = frame.position() + room;
        frame.putLong(exchange.call).putInt(exchange.sum).putInt(count).put((byte) (hasObjects ? 1 : 0));
        for (int i = 0; i < count; i++) {
            if (frame.position() + each > end) {
                channel.sendFrame(party, false, next);
                frame = channel.openFrame(party, room);
            }
            Parcel parcel = parcels.get(i);
            frame.putInt(parcel.from()).putInt(parcel.to());
            if (elements != null) {
                elements.put(frame, Objects.requireNonNull(parcel.value()), 0, exchange.length);
            }
        }
        if (!hasObjects) {
            channel.sendFrame(party, true, next);
            return;
        }
        @Nullable Object[] objects = new Object[elements == null ? 1 + count : 1];
        objects[0] = carried;
        for (int i = 1; i < objects.length; i++) {
            objects[i] = parcels.get(i - 1).value();
        }
        channel.sendObjects(party, objects, next);
    }

    private void receive(StepChannel channel, Exchange exchange, WaitingParty party) {
        ByteBuffer frame = channel.receiveFrame(party);
        long call = frame.getLong();
        if (call != exchange.call) {
            throw new CallMismatch(channel.node(), call);
        }
        exchange.sum += frame.getInt();
        int count = frame.getInt();
        boolean hasObjects = frame.get() != 0;
        Elements elements = exchange.elements;
        List<Parcel> parcels = exchange.parcels;
        int first = parcels.size();
        for (int i = 0; i < count; i++) {
            if (!frame.hasRemaining()) {
                frame = channel.receiveFrame(party);
            }
            Parcel parcel = new Parcel(
                    frame.getInt(), frame.getInt(), elements == null ? null : elements.newArray(exchange.length));
            if (elements != null) {
                elements.get(frame, Objects.requireNonNull(parcel.value()), 0, exchange.length);
            }
            parcels.add(parcel);
        }
        Object carried = null;
        if (hasObjects) {
            @Nullable Object[] objects = channel.receiveObjects(party, frame, elements == null ? 1 + count : 1);
            carried = objects[0];
            for (int i = 1; i < objects.length; i++) {
                Parcel address = parcels.get(first + i - 1);
                parcels.set(first + i - 1, new Parcel(address.from(), address.to(), objects[i]));
            }
        }
        job.memory().acquire(channel.node(), carried);
        fold(exchange);
    }

    /** Has the thread that waits in it look again whether that is in vain. */
    public void wake() {
        wait.wake();
    }

    /** Any thread may call this. It may drop messages that have not been read, at either end. */
    public void close() {
        wait.close();
        if (companion != null) {
            companion.close();
        }
        for (StepChannel channel : neighbours) {
            channel.close();
        }
    }
}
