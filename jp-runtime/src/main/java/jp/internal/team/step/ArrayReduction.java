package jp.internal.team.step;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import jp.sync.Team.Op;
import karmi.serial.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * Reduces long arrays in place, in the shape that {@link Parcel#foldSiblings} fixes. The members of a node share the work on their
 * own arrays. One of them then takes the result through the {@link Butterfly}, a block at a time. In each step a node sends half of
 * its range and combines the other half, and the results then go back the same way. The nodes must have agreed on the call.
 */
public final class ArrayReduction {
    /** So many elements of all of a node's arrays stay in the cache while they are combined. */
    private static final int LOCAL_BLOCK = 4096;

    private static final int BLOCK_BYTES = 1 << 20;

    // Frames that just fill a buffer, with their headers. Shared memory takes two of the smaller size at once.
    private static final int MEMORY_FRAME_BYTES = (64 << 10) - 8;
    private static final int SOCKET_FRAME_BYTES = (256 << 10) - 8;

    /** An array whose index 0 stands for the element {@code base}. It is a member's own, or else borrowed for one block. */
    private record Part(Object array, int base, boolean own) {}

    private final Butterfly butterfly;
    private final LocalGate gate;
    private final Elements elements;
    private final Op op;
    private final int length;

    /** The leaves of this node's members, in rank order. The result forms in the first one's array. */
    private final List<Parcel> leaves = new ArrayList<>();

    private final Part result;
    private final List<Object> spareArrays = new ArrayList<>();
    private int sparesInUse;

    /** @param arrays the leaves of this node's members, in rank order, each with its own array */
    public ArrayReduction(
            Butterfly butterfly, LocalGate gate, Elements elements, Op op, int length, List<Parcel> arrays) {
        this.butterfly = butterfly;
        this.gate = gate;
        this.elements = elements;
        this.op = op;
        this.length = length;
        for (Parcel leaf : arrays) {
            leaves.add(Parcel.leaf(leaf.from(), new Part(Objects.requireNonNull(leaf.value()), 0, true)));
        }
        result = partOf(leaves.get(0).value());
    }

    /** Each of the node's members calls this, with its place among them. */
    public void run(int place, WaitingParty party) {
        int members = leaves.size();
        int start = (int) ((long) length * place / members);
        int end = (int) ((long) length * (place + 1) / members);
        for (int from = start, to; from < end && members > 1; from = to) {
            to = from + Math.min(end - from, LOCAL_BLOCK);
            fold(new ArrayList<>(leaves), from, to);
        }
        if (gate.arrive(party)) {
            reduceAcrossNodes(party);
            gate.open();
        }
        for (int i = 1; i < members; i++) {
            System.arraycopy(result.array, start, partOf(leaves.get(i).value()).array, start, end - start);
        }
        gate.pass(party);
    }

    private static Part partOf(@Nullable Object value) {
        return (Part) Objects.requireNonNull(value);
    }

    /** A result goes to the leftmost own array of its subtree. */
    private void fold(List<Parcel> parcels, int from, int to) {
        Parcel.foldSiblings(parcels, butterfly.placement.length, (left, right) -> {
            boolean intoLeft = partOf(left).own || !partOf(right).own;
            Part target = partOf(intoLeft ? left : right);
            Part operand = partOf(intoLeft ? right : left);
            elements.combine(op, target.array, from - target.base, operand.array, from - operand.base, to - from);
            return target;
        });
    }

    private void reduceAcrossNodes(WaitingParty party) {
        List<Parcel> own = new ArrayList<>(leaves);
        fold(own, 0, 0);
        StepChannel companion = butterfly.companion;
        List<Parcel> ofGuest = companion == null ? List.of() : subtreesOf(node -> node == companion.node());
        List<List<Parcel>> ofNeighbours = new ArrayList<>();
        for (int bit = 0; bit < butterfly.neighbours.length; bit++) {
            int shift = bit;
            ofNeighbours.add(subtreesOf(node -> butterfly.corners[node] >> shift == ((butterfly.corner >> shift) ^ 1)));
        }
        int block = BLOCK_BYTES / elements.bytes;
        for (int from = 0, to; from < length; from = to) {
            to = from + Math.min(length - from, block);
            sparesInUse = 0;
            List<Parcel> parcels = new ArrayList<>(own);
            if (companion != null && butterfly.isGuest) {
                transfer(companion, party, partsOf(parcels), from, to, List.of(), 0, 0);
                transfer(companion, party, List.of(), 0, 0, List.of(result), from, to);
                continue;
            }
            if (companion != null) {
                combineWith(companion, party, parcels, 0, 0, ofGuest, from, to);
            }
            halve(party, parcels, ofNeighbours, 0, from, to);
            if (companion != null) {
                transfer(companion, party, List.of(result), from, to, List.of(), 0, 0);
            }
        }
    }

    /** The subtrees that are left when all members on these nodes have been folded. */
    private List<Parcel> subtreesOf(IntPredicate nodes) {
        List<Parcel> subtrees = new ArrayList<>();
        int[] placement = butterfly.placement;
        for (int rank = 0; rank < placement.length; rank++) {
            if (nodes.test(placement[rank])) {
                subtrees.add(Parcel.leaf(rank, null));
            }
        }
        Parcel.foldSiblings(subtrees, placement.length, (left, right) -> null);
        return subtrees;
    }

    /** Takes the steps from this bit on, after which the result has this whole range. */
    private void halve(
            WaitingParty party, List<Parcel> parcels, List<List<Parcel>> ofNeighbours, int bit, int from, int to) {
        if (bit == butterfly.neighbours.length) {
            return;
        }
        StepChannel channel = butterfly.neighbours[bit];
        int middle = from + (to - from) / 2;
        boolean lower = (butterfly.corner & (1 << bit)) == 0;
        int keptFrom = lower ? from : middle;
        int keptTo = lower ? middle : to;
        int givenFrom = lower ? middle : from;
        int givenTo = lower ? to : middle;
        combineWith(channel, party, parcels, givenFrom, givenTo, ofNeighbours.get(bit), keptFrom, keptTo);
        halve(party, parcels, ofNeighbours, bit + 1, keptFrom, keptTo);
        transfer(channel, party, List.of(result), keptFrom, keptTo, List.of(result), givenFrom, givenTo);
    }

    /** Sends one range of the parcels, and folds the other node's subtrees into them over another range. */
    private void combineWith(
            StepChannel channel,
            WaitingParty party,
            List<Parcel> parcels,
            int givenFrom,
            int givenTo,
            List<Parcel> theirs,
            int from,
            int to) {
        List<Part> given = partsOf(parcels);
        List<Part> arriving = new ArrayList<>();
        for (Parcel subtree : theirs) {
            Part part = new Part(spareArray(to - from), from, false);
            arriving.add(part);
            parcels.add(new Parcel(subtree.from(), subtree.to(), part));
        }
        transfer(channel, party, given, givenFrom, givenTo, arriving, from, to);
        fold(parcels, from, to);
    }

    /** Each block asks for the same arrays in the same order, and none for longer ones than the first. */
    private Object spareArray(int elementCount) {
        if (sparesInUse == spareArrays.size()) {
            spareArrays.add(elements.newArray(elementCount + 1));
        }
        return spareArrays.get(sparesInUse++);
    }

    private static List<Part> partsOf(List<Parcel> parcels) {
        List<Part> parts = new ArrayList<>();
        for (Parcel parcel : parcels) {
            parts.add(partOf(parcel.value()));
        }
        return parts;
    }

    /** Sends a range of some parts while it receives a range of others, so that neither node waits for the other to read. */
    private void transfer(
            StepChannel channel,
            WaitingParty party,
            List<Part> out,
            int outFrom,
            int outTo,
            List<Part> in,
            int inFrom,
            int inTo) {
        int most = ((channel.pollsMemory() ? MEMORY_FRAME_BYTES : SOCKET_FRAME_BYTES) - ByteSink.MIN_CHUNK)
                / elements.bytes;
        long toSend = (long) out.size() * (outTo - outFrom);
        long toReceive = (long) in.size() * (inTo - inFrom);
        long sent = 0;
        long received = 0;
        int unsent = 0;
        for (int polls = 0; sent < toSend || unsent > 0 || received < toReceive; ) {
            if (unsent == 0 && sent < toSend) {
                Part part = out.get((int) (sent / (outTo - outFrom)));
                int at = outFrom + (int) (sent % (outTo - outFrom));
                int count = Math.min(most, outTo - at);
                elements.put(channel.openFrame(party, count * elements.bytes), part.array, at - part.base, count);
                channel.seal(party, true);
                sent += count;
                unsent = channel.unsent();
            }
            int before = unsent;
            if (unsent > 0) {
                unsent = channel.push() ? 0 : channel.unsent();
            }
            ByteBuffer frame = received < toReceive ? channel.pollFrame() : null;
            if (frame != null) {
                Part part = in.get((int) (received / (inTo - inFrom)));
                int at = inFrom + (int) (received % (inTo - inFrom));
                int count = frame.remaining() / elements.bytes;
                elements.get(frame, part.array, at - part.base, count);
                received += count;
            }
            if (frame != null || unsent < before) {
                polls = 0;
            } else {
                butterfly.wait.pause(
                        party, polls++, received < toReceive ? channel : null, unsent > 0 ? channel : null);
            }
        }
    }
}
