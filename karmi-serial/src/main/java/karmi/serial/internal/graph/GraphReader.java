package karmi.serial.internal.graph;

import java.io.ObjectStreamClass;
import java.util.Arrays;
import java.util.List;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.internal.assembly.DeferredWork;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.LittleEndian;
import karmi.serial.internal.wire.PrimitiveInput;
import karmi.serial.internal.wire.SegmentInput;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireInput;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link GraphWriter} wrote. */
public class GraphReader extends GraphBuilder {
    public final WireInput in;
    public final CodecTable codecs;
    public final ClassLookup classes;

    /** How many hooks are running inside each other. */
    public int nestedHooks;

    /** Whether the message holds a remote reference, whose {@code hashCode} may make a call. */
    boolean sawReference;

    /** How many of the message's roots have been asked for. */
    public int roots;

    /** How many of those are none of the call's values. */
    public int preambles;

    private final @Nullable List<Object> passed;
    private @Nullable Codec[] byTag = BuiltInCodecs.byTag();
    private @Nullable CompiledCodec[] direct = new CompiledCodec[byTag.length];
    private @Nullable ValueInput values;

    public GraphReader(SegmentInput in, CodecTable codecs) {
        super(new GraphAssembly());
        this.in = in;
        this.codecs = codecs;
        this.classes = codecs.describedIn(in);
        this.passed = null;
    }

    /** Reads a local writer's bytes into a copier's assembly. */
    GraphReader(GraphWriter writer, GraphAssembly assembly) {
        super(assembly);
        this.in = new WireInput(new byte[0], 0);
        this.codecs = writer.codecs;
        this.classes = writer.numbers;
        this.passed = writer.passed;
    }

    public @Nullable Object readRoot() {
        int index = roots++ - preambles;
        try {
            Object root = whole(null);
            return sawReference && !(root instanceof Placeholder) ? root : assembly.complete(root);
        } catch (RuntimeException | LinkageError e) {
            throw ObjectPathFinder.atRoot(e, index, null, codecs);
        } catch (OutOfMemoryError e) {
            // What has been read is garbage now, and that leaves room to fail the call alone.
            reset();
            throw ObjectPathFinder.atRoot(in.outOfMemory(e), index, null, codecs);
        }
    }

    /** Forgets the message's objects, and gives the work on them that is left. */
    public @Nullable Runnable endMessage() {
        if (roots == 0) {
            return null;
        }
        DeferredWork deferredWork = assembly.detachDeferredWork();
        reset();
        return deferredWork == null ? null : new Completion(deferredWork, codecs);
    }

    private record Completion(DeferredWork deferredWork, CodecTable codecs) implements Runnable {
        @Override
        public void run() {
            try {
                deferredWork.complete();
            } catch (RuntimeException | LinkageError e) {
                throw ObjectPathFinder.atRoot(e, -1, null, codecs);
            }
        }
    }

    @Override
    public void reset() {
        super.reset();
        roots = 0;
        preambles = 0;
        nestedHooks = 0;
        sawReference = false;
    }

    @Override
    public @Nullable Object next(@Nullable Object original) {
        return read();
    }

    /** Gives the next child, or a {@link Placeholder}. */
    public @Nullable Object read() {
        int tag = in.readVarint();
        return tag == ValueTag.NULL ? null : readTagged(tag);
    }

    /** {@link #read} for generated code. */
    @Nullable
    public Object read(int left) {
        budget = left;
        return read();
    }

    /** The same, after a tag other than null's. */
    @Nullable
    public Object readTagged(int tag, int left) {
        budget = left;
        return readTagged(tag);
    }

    /** The generated code that reads the objects with a tag, if any is known. */
    public @Nullable CompiledCodec direct(int tag) {
        @Nullable CompiledCodec[] table = direct;
        return tag >= 0 && tag < table.length ? table[tag] : null;
    }

    /** Reads a new short string that lies whole in the buffer. Otherwise reads nothing, and gives null. */
    public @Nullable @SuppressWarnings("deprecation") // This constructor is Latin-1, and small enough to be inlined.
    Object readIfShortText() {
        byte[] bytes = in.bytes;
        int at = in.position;
        int left = in.limit - at;
        if (left < 2 || bytes[at] != ValueTag.STRING) {
            return null;
        }
        int header = bytes[at + 1];
        int length = header >> 1;
        if ((header & 0x81) != 0 || length + 2 > left) {
            return null;
        }
        in.position = at + 2 + length;
        return assembly.add(new String(bytes, 0, at + 2, length));
    }

    /** The same for an integer. */
    public @Nullable Object readIfInteger() {
        byte[] bytes = in.bytes;
        int at = in.position;
        int tag = in.limit - at > Integer.BYTES ? bytes[at] : ValueTag.NULL;
        if (tag != BoxCodec.INT_TAG && tag != BoxCodec.CACHED_INT_TAG) {
            return null;
        }
        int value = LittleEndian.intAt(bytes, at + 1);
        in.position = at + 1 + Integer.BYTES;
        return tag == BoxCodec.INT_TAG ? assembly.add(BoxCodec.newInteger(value)) : Integer.valueOf(value);
    }

    private @Nullable Object readPlain() {
        Object text = readIfShortText();
        return text != null ? text : readIfInteger();
    }

    /** Reads the next value if it is a new string or an integer. Otherwise reads nothing, and gives null. */
    public @Nullable Object readIfPlain() {
        Object plain = readPlain();
        if (plain != null) {
            return plain;
        }
        int tag = in.peek();
        return tag == ValueTag.STRING || tag == BoxCodec.INT_TAG || tag == BoxCodec.CACHED_INT_TAG ? read() : null;
    }

    /** Like {@link #read}, where a string is likely. */
    @Nullable
    public Object readText(int left) {
        Object plain = readPlain();
        return plain != null ? plain : read(left);
    }

    /** Reads elements for as long as they are of one class that has generated code, and stops after a placeholder. */
    @Override
    int nextRun(@Nullable Object[] into, int from) {
        int tag = in.position < in.limit ? in.bytes[in.position] : 0;
        CompiledCodec compiled = direct(tag);
        int left = budget;
        if (compiled == null || left == 0 || assembly.isTolerating()) {
            into[from] = readText(left);
            return from + 1;
        }
        int i = from;
        Object child;
        do {
            in.position++;
            child = compiled.read(this, left - 1);
            into[i++] = child;
        } while (i < into.length
                && !(child instanceof Placeholder)
                && in.position < in.limit
                && in.bytes[in.position] == tag);
        budget = left;
        return i;
    }

    public final @Nullable Object readTagged(int tag) {
        if (tag < ValueTag.FIRST_DESCRIBED) {
            if (tag == ValueTag.STRING) {
                return assembly.add(in.readString());
            } else if (tag == ValueTag.SEEN) {
                return assembly.lookUp(in.readVarint());
            } else if (tag == ValueTag.PASSED && passed != null) {
                return passed.get(in.readVarint());
            }
        }
        Codec[] table = byTag;
        Codec codec = tag >= 0 && tag < table.length ? table[tag] : null;
        if (codec == null) {
            codec = bind(tag);
        }
        if (codec.compiled != null && direct[tag] == null) {
            direct[tag] = codec.compiled;
        }
        return start(codec, null);
    }

    private Codec bind(int tag) {
        if (tag < ValueTag.FIRST_DESCRIBED) {
            throw CopyFailures.corrupt("tag " + tag + " is unknown");
        }
        Codec codec = classes.codec(tag - ValueTag.FIRST_DESCRIBED);
        if (tag >= byTag.length) {
            byTag = Arrays.copyOf(byTag, 2 * tag);
            direct = Arrays.copyOf(direct, 2 * tag);
        }
        byTag[tag] = codec;
        return codec;
    }

    @Override
    public @Nullable Object start(Codec codec, @Nullable Object original) {
        int left = budget;
        if (left == 0) {
            return suspend(codec, null, null, HeapStack.START);
        }
        budget = left - 1;
        CompiledCodec compiled = codec.compiled;
        Object result = assembly.isTolerating()
                ? readTracked(codec)
                : compiled != null ? compiled.read(this, left - 1) : codec.read(this);
        budget = left;
        return result;
    }

    /** Keeps the record that {@code FailureTracker} needs, and so avoids generated code, which goes round {@link #start}. */
    public final @Nullable Object readTracked(Codec codec) {
        int outer = assembly.holder;
        if (codec.hasIdentity) {
            assembly.noteHeld(assembly.count());
            assembly.holder = assembly.count();
        }
        Object result = codec.read(this);
        assembly.holder = outer;
        return result;
    }

    public ObjectStreamClass descriptor(int number) {
        return classes.descriptor(number);
    }

    /** The depth of the next value, if a filter wants to know. */
    public int depth() {
        return 0;
    }

    /** Tells a filter that the next value, if it is a box, only carries a primitive field. */
    public void expectPrimitive() {}

    public boolean isLocal() {
        return passed != null;
    }

    /** For the policy, which reads references. */
    ValueInput values() {
        if (values == null) {
            values = new PrimitiveInput(in) {
                @Override
                public @Nullable Object readObject() {
                    return readRequired();
                }
            };
        }
        return values;
    }

    /** Counts a use of the real stack. An honest writer keeps well within this bound. */
    public void enterHook() {
        if (++nestedHooks > 3 * HeapStack.MAX_NESTED_HOOKS) {
            throw CopyFailures.corrupt("its values are nested more deeply than any sender does");
        }
    }

    /** Reads a value for code that will look at it, with the work on it done as far as it can be. */
    public @Nullable Object readSettled() {
        int mark = assembly.deferrals;
        return assembly.settle(whole(null), mark);
    }

    /** Reads a value that the policy cannot do without, even inside one that may be given up. */
    private @Nullable Object readRequired() {
        int tolerance = assembly.tolerance;
        assembly.tolerance = 0;
        Object value = assembly.demand(readSettled(), ObjectPolicy.class);
        assembly.tolerance = tolerance;
        return value;
    }

    /** Like {@link #readSettled}, but gives null if a class is missing or differs, or the program's code throws. */
    public @Nullable Object readOrNull() {
        enterHook();
        GraphAssembly.Outside outside = assembly.beginTolerating();
        Object value = readSettled();
        boolean intact = assembly.endTolerating(outside);
        nestedHooks--;
        return intact ? value : null;
    }
}
