package karmi.serial.internal.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.ValueOutput;
import karmi.serial.internal.assembly.IdentityTable;
import karmi.serial.internal.constants.ClassConstants;
import karmi.serial.internal.constants.ConstantRegistry;
import karmi.serial.internal.constants.StaticConstant;
import karmi.serial.internal.graph.CodecCache.Entry;
import karmi.serial.internal.wire.LittleEndian;
import karmi.serial.internal.wire.PrimitiveOutput;
import karmi.serial.internal.wire.SegmentOutput;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireOutput;
import karmi.serial.spi.ArraySharing;
import karmi.serial.spi.Substitution;
import org.jspecify.annotations.Nullable;

/** Walks a graph depth first and writes it. */
public final class GraphWriter {
    public enum Purpose {
        /** For another JVM. */
        WIRE,
        /** For a {@link GraphReader} in this JVM, as part of a local copy. */
        LOCAL
    }

    public final WireOutput out;
    public final CodecTable codecs;
    public final Purpose purpose;
    public final ClassNumbers numbers;
    public final IdentityTable seen;

    /** In a local copy, the values that go round the bytes. */
    final List<Object> passed = new ArrayList<>();

    /** How many hooks are running inside each other. */
    public int nestedHooks;

    /** How many of the roots so far are none of the call's values. */
    public int preambles;

    final CodecCache cache;

    private final HeapStack frames = new HeapStack();
    private int budget = HeapStack.BUDGET;
    private int roots;
    private int attempts;
    private @Nullable WrappedCollections wrapped;
    private @Nullable ValueOutput values;

    public GraphWriter(SegmentOutput out, CodecTable codecs) {
        this(out, codecs, Purpose.WIRE, new IdentityTable(), out.descriptions);
    }

    GraphWriter(
            WireOutput out, CodecTable codecs, Purpose purpose, IdentityTable seen, @Nullable WireOutput descriptions) {
        this.out = out;
        this.codecs = codecs;
        this.purpose = purpose;
        this.seen = seen;
        this.cache = new CodecCache(codecs);
        this.numbers = new ClassNumbers(descriptions);
    }

    public void writeRoot(@Nullable Object root) {
        int index = roots++ - preambles;
        try {
            ConstantRegistry.prepareLiterals();
            cache.refreshConstants();
            if (root instanceof Substitution known) {
                writeInPlaceOf(known.value(), known.substitute());
            } else {
                writeWhole(root);
            }
        } catch (RuntimeException | LinkageError e) {
            throw ObjectPathFinder.atRoot(e, index, root, codecs);
        }
    }

    private void writeInPlaceOf(Object value, Object substitute) {
        if (!referIfSeen(value instanceof String text ? seen.findOrAddText(text) : seen.findOrAdd(value))) {
            writeWhole(BuiltInCodecs.replaced(), new Object[] {substitute});
        }
    }

    /** Forgets the message's objects. */
    public void endMessage() {
        if (roots != 0) {
            reset();
        }
    }

    void reset() {
        roots = 0;
        preambles = 0;
        nestedHooks = 0;
        budget = HeapStack.BUDGET;
        seen.clear();
        frames.clear();
        passed.clear();
        wrapped = null;
    }

    /** Writes a value to its end, whatever its depth. */
    public void writeWhole(@Nullable Object value) {
        if (!write(value)) {
            drive();
        }
    }

    /** Like {@link #writeWhole}, for an object that has its handle. */
    void writeWhole(Codec codec, Object value) {
        if (!writeAs(codec, value)) {
            drive();
        }
    }

    private void drive() {
        int before = budget;
        budget = Math.max(before, 2);
        for (HeapStack.Frame frame = frames.after(null); frame != null; frame = frames.after(frame)) {
            Object holder = Objects.requireNonNull(frame.holder);
            if (frame.index == HeapStack.START) {
                start(frame.codec, holder);
            } else {
                frame.codec.resumeWrite(this, holder, frame.index);
            }
        }
        budget = before;
    }

    /** Writes a child. False means that it is unfinished, and the caller must {@link #suspend}. */
    public boolean write(@Nullable Object value) {
        if (value == null) {
            writeNull();
            return true;
        }
        return writeObject(value, entryOf(value));
    }

    /** {@link #write} for generated code. */
    public boolean write(@Nullable Object value, int left) {
        budget = left;
        return write(value);
    }

    public void writeNull() {
        out.writeByte(ValueTag.NULL);
    }

    public Entry entryOf(Object value) {
        return cache.get(value.getClass());
    }

    /** Takes a handle for the object, or writes a reference to the one that it has. */
    public boolean referIfSeen(Object value) {
        return referIfSeen(seen.findOrAdd(value));
    }

    private boolean writeObject(Object value, Entry entry) {
        CompiledCodec direct = entry.direct;
        int left = budget;
        if (direct == null || left == 0) {
            return writeInGeneral(value, entry);
        }
        boolean done = direct.writeTagged(this, value, left - 1, entry.tag);
        budget = left;
        return done;
    }

    private boolean writeInGeneral(Object value, Entry entry) {
        Codec codec = entry.codec;
        if (purpose == Purpose.LOCAL && codecs.isImmutable(value)) {
            pass(value);
            return true;
        }
        if (value instanceof String) {
            writePlain(value);
            return true;
        }
        if (ArraySharing.passesByReference(value, codecs.policy)) {
            return referIfSeen(value) || writeAs(ReferenceCodec.INSTANCE, value);
        }
        StaticConstant constant = entry.constantFor(value);
        if (codec instanceof BoxCodec box) {
            box.writeTagged(this, value, constant);
            return true;
        }
        if (constant != null && purpose == Purpose.LOCAL) {
            pass(value);
            return true;
        }
        if (codec.hasIdentity && referIfSeen(value)) {
            return true;
        }
        if (constant != null) {
            return writeAs(BuiltInCodecs.CONSTANT, constant);
        }
        int tag = entry.tag;
        if (tag == ValueTag.DESCRIBED) {
            tag = entry.tag = numbers.tagOf(codec);
        }
        if (tag != ValueTag.OWN) {
            out.writeVarint(tag);
        }
        if (entry.direct == null && codec.compiled != null && purpose == Purpose.WIRE && entry.constants == null) {
            entry.direct = codec.compiled;
        }
        return start(codec, value);
    }

    /** Writes an object that has its handle, with a codec of the caller's choice. */
    public boolean writeAs(Codec codec, Object value) {
        if (codec.tag != ValueTag.OWN) {
            out.writeVarint(codec.tag == ValueTag.DESCRIBED ? numbers.tagOf(codec) : codec.tag);
        }
        return start(codec, value);
    }

    /** Writes an object anew, and so that nothing refers to it again. */
    boolean writeUnshared(Object value) {
        Codec codec = cache.get(value.getClass()).codec;
        if (!codec.hasIdentity
                || (purpose == Purpose.LOCAL && codec.immutable)
                || ArraySharing.passesByReference(value, codecs.policy)) {
            return write(value);
        }
        seen.reserve();
        return writeAs(codec, value);
    }

    private boolean start(Codec codec, Object value) {
        int left = budget;
        if (left == 0) {
            return suspend(codec, value, HeapStack.START);
        }
        budget = left - 1;
        CompiledCodec compiled = codec.compiled;
        boolean done = compiled != null ? compiled.write(this, value, left - 1) : codec.write(this, value);
        budget = left;
        return done;
    }

    /** Writes the values from an index on, and suspends the codec with the array as its holder if need be. */
    public boolean writeAll(Codec codec, @Nullable Object[] values, int from) {
        int left = budget;
        for (int i = from; i < values.length; ) {
            Object value = values[i++];
            if (value == null || value instanceof String || value instanceof Integer) {
                writePlain(value);
                continue;
            }
            Entry entry = entryOf(value);
            CompiledCodec direct = entry.direct;
            boolean done;
            if (direct == null || left == 0) {
                done = writeInGeneral(value, entry);
            } else {
                // The elements of a list are mostly of one class.
                int tag = entry.tag;
                Object next = value;
                while ((done = direct.writeTagged(this, next, left - 1, tag))
                        && i < values.length
                        && (next = values[i]) != null
                        && next.getClass() == value.getClass()) {
                    i++;
                }
                budget = left;
            }
            if (!done) {
                return i < values.length && suspend(codec, values, i);
            }
        }
        return true;
    }

    /** A short cut of {@link #write} for what is known to be null, a string or an integer. */
    public void writePlain(@Nullable Object value) {
        if (value == null) {
            writeNull();
        } else if (purpose == Purpose.LOCAL) {
            pass(value);
        } else if (value instanceof String text) {
            writeText(text);
        } else {
            writeInteger((Integer) value);
        }
    }

    /** For the wire only. */
    public void writeText(String text) {
        if (!referIfSeen(seen.findOrAddText(text))) {
            writeNewText(text);
        }
    }

    /** For a string that has just taken its handle. */
    public void writeNewText(String text) {
        StaticConstant constant = ClassConstants.STRINGS.find(text);
        if (constant == null) {
            out.writeTaggedString(text);
        } else {
            writeWhole(BuiltInCodecs.CONSTANT, constant);
        }
    }

    /** For the wire only. */
    public void writeInteger(Integer box) {
        boolean cached = BoxCodec.isCached(box);
        int value = box;
        if (cached || !referIfSeen(seen.findOrAddValue(box, value))) {
            StaticConstant constant = cached ? null : ClassConstants.INTEGERS.find(box);
            if (constant != null) {
                writeWhole(BuiltInCodecs.CONSTANT, constant);
                return;
            }
            int at = out.claim(1 + Integer.BYTES);
            byte[] bytes = out.bytes;
            bytes[at] = (byte) (cached ? BoxCodec.CACHED_INT_TAG : BoxCodec.INT_TAG);
            LittleEndian.put(bytes, at + 1, value);
        }
    }

    /** Takes what the {@link IdentityTable} said, and writes the reference if it knew the object. */
    public boolean referIfSeen(int handle) {
        if (handle < 0) {
            return false;
        }
        out.writeByte(ValueTag.SEEN);
        out.writeVarint(handle);
        return true;
    }

    /** Notes the child to go on with. Always returns false. */
    public boolean suspend(Codec codec, Object holder, int index) {
        frames.push(codec, holder, null, index);
        return false;
    }

    /** For the policy, which writes references. */
    ValueOutput values() {
        if (values == null) {
            values = new PrimitiveOutput(out) {
                @Override
                public void writeObject(@Nullable Object value) {
                    writeWhole(value);
                }
            };
        }
        return values;
    }

    public void pass(Object value) {
        out.writeByte(ValueTag.PASSED);
        out.writeVarint(passed.size());
        passed.add(value);
    }

    public WrappedCollections wrapped() {
        if (wrapped == null) {
            wrapped = new WrappedCollections();
        }
        return wrapped;
    }

    /** Like {@link #write}, but a value that cannot be copied becomes null, or fails an outer one that may. */
    public boolean writeOrNull(Object value) {
        if (attempts == HeapStack.MAX_NESTED_HOOKS) {
            return write(value);
        }
        return attempt(value, true) || write(null);
    }

    public boolean canWrite(Object value) {
        return attempt(value, false);
    }

    /** Holds a value's bytes back until it has ended, so that it can be taken back with the handles that it took. */
    private boolean attempt(Object value, boolean keep) {
        int hooks = nestedHooks;
        int left = budget;
        int handles = seen.count();
        int start = out.hold();
        boolean written = false;
        attempts++;
        try {
            writeWhole(value);
            written = true;
        } catch (UncopyableException | CopyException | LinkageError e) {
            frames.clear();
            nestedHooks = hooks;
            budget = left;
        } finally {
            attempts--;
            if (!written || !keep) {
                out.position = start;
                seen.truncate(handles);
            }
            out.release();
        }
        return written;
    }
}
