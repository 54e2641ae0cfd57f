package karmi.serial.internal.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.serial.ByteSource;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.SerialSettings;
import org.jspecify.annotations.Nullable;

/** Reads the {@link SegmentFormat}s of a message from a {@link ByteSource}, as the data is asked for. */
public final class SegmentInput extends WireInput {
    /** Lengths are believed up to this many bytes, plus {@link #TRUST_FACTOR} times what has arrived. */
    private static final int TRUSTED_BYTES = 2 << 20;

    private static final int TRUST_FACTOR = 16;
    private static final long MAX_HEAP = Runtime.getRuntime().maxMemory();

    /** Far more than the class descriptions or the compressed block that a sender ever splits. */
    private static final int MAX_PIECES = 16 << 20;

    public final SerialSettings settings;
    public final List<ClassDescription> descriptions = new ArrayList<>();

    private final WireOutput pieces = new WireOutput();
    private @Nullable ByteSource source;
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    /** Data of the current segment that is still in the chunk. */
    private int unstaged;

    private long received;
    private long claimed;
    private boolean last = true;
    private boolean aborted;

    /** Set while a segment is being opened, so that it stays set if that fails. The connection is then lost. */
    private boolean outOfStep;

    public SegmentInput(SerialSettings settings) {
        super(new byte[256], 0);
        this.settings = settings;
    }

    @SuppressWarnings("ReferenceEquality") // Storing an unchanged reference would still pay the collector's barrier.
    public void begin(ByteSource from) {
        ByteBuffer first = from.open();
        if (source != from) {
            source = from;
        }
        if (chunk != first) {
            chunk = first;
        }
        position = 0;
        limit = 0;
        unstaged = 0;
        received = 0;
        claimed = 0;
        last = false;
        aborted = false;
        outOfStep = false;
    }

    /** Skips to the end of the message, and keeps the class descriptions on the way. */
    public void skipRest() {
        while (!last || outOfStep) {
            skipSegment();
            openSegment(false);
        }
        skipSegment();
        position = limit;
        if (bytes.length > 4 * WireOutput.BLOCK) {
            bytes = new byte[256];
            position = 0;
            limit = 0;
        }
    }

    @Override
    public boolean isOutOfStep() {
        return outOfStep;
    }

    @Override
    public CopyException outOfMemory(OutOfMemoryError error) {
        if (outOfStep) {
            throw error;
        }
        return CopyFailures.overHeap("A message from " + settings.peerName(), settings.localName());
    }

    /** How many bytes of the message's data have been read. */
    public long consumed() {
        return received - unstaged - (limit - position);
    }

    /** Gives what {@link #readVarint} will, or 0 for a number that is no length. */
    public int peekVarint() {
        int size = 0;
        do {
            fill(++size);
        } while (size < 5 && bytes[position + size - 1] < 0);
        int at = position;
        int value = readVarint();
        position = at;
        return Math.max(0, value);
    }

    public boolean wasAborted() {
        return aborted;
    }

    public void checkNotAborted() {
        if (aborted) {
            throw new CopyException(Kind.ABORTED, "The sender, " + settings.peerName() + ", gave up the message", null);
        }
    }

    @Override
    void fill(int count) {
        while (limit - position < count) {
            pull();
        }
    }

    private void pull() {
        if (unstaged == 0) {
            openData();
        } else {
            stage();
        }
    }

    /**
     * A streamed message does not say how long it is, so a large claim must be backed by reading a share of it ahead.
     * Claims are summed, since each stands for bytes of its own and many modest ones can be nested.
     */
    @Override
    void expect(long count) {
        claimed += count;
        if (claimed > received) {
            awaitBacking(count);
        }
    }

    private void awaitBacking(long count) {
        // Reading ahead for such a claim could by itself fill the heap.
        if (!last && count > MAX_HEAP && claimed <= settings.maxMessageBytes()) {
            String value = "A value from " + settings.peerName() + " that claims " + count + " bytes";
            throw CopyFailures.overHeap(value, settings.localName());
        }
        while (!last && claimed <= settings.maxMessageBytes() && claimed > TRUSTED_BYTES + TRUST_FACTOR * received) {
            pull();
        }
        checkNotAborted();
        if (claimed > (last ? received : settings.maxMessageBytes())) {
            throw last
                    ? CopyFailures.overclaimed(count)
                    : CopyFailures.tooLarge(claimed, settings.localName(), settings.maxMessageBytes());
        }
    }

    @Override
    public void readElements(PrimitiveKind type, Object array, int length) {
        for (int from = 0; from < length; ) {
            int staged = limit - position;
            int count = Math.min(length - from, (staged > 0 ? staged : unstaged) / type.size);
            int size = count * type.size;
            if (count > 0 && staged > 0) {
                type.getAll(array, from, count, ByteBuffer.wrap(bytes, take(size), size));
            } else if (count > 0) {
                type.getAll(array, from, count, chunk.slice());
                chunk.position(chunk.position() + size);
                unstaged -= size;
            } else {
                pull();
            }
            from += count;
        }
    }

    private void stage() {
        int count = Math.min(unstaged, WireOutput.BLOCK);
        makeRoom(count);
        chunk.get(bytes, limit, count);
        limit += count;
        unstaged -= count;
    }

    private void makeRoom(int count) {
        if (bytes.length - limit < count) {
            int kept = limit - position;
            byte[] to = kept + count <= bytes.length ? bytes : new byte[Math.max(kept + count, 2 * bytes.length)];
            System.arraycopy(bytes, position, to, 0, kept);
            bytes = to;
            position = 0;
            limit = kept;
        }
    }

    private void skipSegment() {
        if (unstaged != 0) {
            chunk.position(chunk.position() + unstaged);
            unstaged = 0;
        }
    }

    private void openData() {
        if (last) {
            checkNotAborted();
            throw CopyFailures.cutShort();
        }
        openSegment(true);
        if (received > settings.maxMessageBytes()) {
            throw CopyFailures.tooLarge(received, settings.localName(), settings.maxMessageBytes());
        }
    }

    private void openSegment(boolean wanted) {
        if (outOfStep) {
            throw CopyFailures.corrupt("its end cannot be found");
        }
        outOfStep = true;
        while (!chunk.hasRemaining()) {
            chunk = Objects.requireNonNull(source).next();
        }
        int header = readHeader();
        int kind = header & ((1 << SegmentFormat.KIND_BITS) - 1);
        int length = header >>> SegmentFormat.KIND_BITS;
        last = kind == SegmentFormat.LAST || kind == SegmentFormat.ABORT;
        if (last ? length != chunk.remaining() : length > chunk.remaining()) {
            throw CopyFailures.corrupt("a segment claims " + length + " bytes, but " + chunk.remaining() + " came");
        }
        switch (kind) {
            case SegmentFormat.LAST, SegmentFormat.DATA -> {
                unstaged = length;
                received += length;
            }
            case SegmentFormat.ABORT -> aborted = true;
            case SegmentFormat.PIECE, SegmentFormat.CLASSES, SegmentFormat.PACKED -> readPiece(kind, length, wanted);
            default -> throw CopyFailures.corrupt("segment kind " + kind + " is unknown");
        }
        outOfStep = false;
    }

    private void readPiece(int kind, int length, boolean wanted) {
        if (length > MAX_PIECES - pieces.position) {
            throw CopyFailures.corrupt("a split segment has more than " + MAX_PIECES + " bytes");
        }
        int at = pieces.claim(length);
        chunk.get(pieces.bytes, at, length);
        if (kind == SegmentFormat.PIECE) {
            return;
        }
        WireInput whole = new WireInput(pieces.bytes, pieces.position);
        pieces.clear();
        if (kind == SegmentFormat.CLASSES) {
            while (whole.position < whole.limit) {
                descriptions.add(ClassDescription.read(whole));
            }
        } else if (wanted) {
            int size = whole.readInt();
            if (size <= 0 || size > SegmentFormat.MAX_UNPACKED) {
                throw CopyFailures.corrupt("a compressed block claims " + size + " bytes");
            }
            makeRoom(size);
            Lz4.unpack(whole.bytes, whole.position, whole.limit - whole.position, bytes, limit, size);
            limit += size;
            received += size;
        }
    }

    private int readHeader() {
        int header = 0;
        for (int shift = 0; shift < 7 * SegmentFormat.MAX_HEADER && chunk.hasRemaining(); shift += 7) {
            int next = chunk.get();
            header |= (next & 0x7f) << shift;
            if (next >= 0) {
                return header;
            }
        }
        throw CopyFailures.corrupt("a segment's header is damaged");
    }
}
