package karmi.serial.internal.codec;

import java.io.ObjectInputFilter;
import java.io.ObjectStreamClass;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.internal.assembly.MessageFilter;
import karmi.serial.internal.graph.BoxCodec;
import karmi.serial.internal.graph.BuiltInCodecs;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompiledCodec;
import karmi.serial.internal.graph.FilterNesting;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdkcodec.JdkSerialImage;
import karmi.serial.internal.wire.SegmentInput;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message under an {@link ObjectInputFilter}. It takes no short cut and runs no generated code, so every value
 * passes {@link #read} and {@link #start}. As a subclass it costs nothing in a JVM that never has a filter.
 */
public final class FilteringReader extends GraphReader {
    private static final @Nullable Codec[] BUILT_IN = BuiltInCodecs.byTag();

    private final SegmentInput segments;
    private boolean primitiveIsNext;

    private FilteringReader(SegmentInput in, ObjectPolicy policy) {
        super(in, new CodecSelector(policy));
        this.segments = in;
    }

    /** Gives a reader for one message, which is the earlier one if there is one. */
    public static GraphReader begin(
            @Nullable GraphReader earlier, SegmentInput in, ObjectPolicy policy, ObjectInputFilter filter) {
        GraphReader reader = earlier != null ? earlier : new FilteringReader(in, policy);
        reader.assembly.messageFilter = new MessageFilter(filter, in);
        return reader;
    }

    private MessageFilter messageFilter() {
        return Objects.requireNonNull(assembly.messageFilter);
    }

    /** The depth of the next value. */
    @Override
    public int depth() {
        return nesting == null ? 1 : nesting.depth + 1;
    }

    /** Unlike the JDK, it checks the limits at the end too, so that one long string cannot slip past them. */
    @Override
    public @Nullable Object readRoot() {
        MessageFilter messageFilter = messageFilter();
        int index = roots;
        try {
            Object root = super.readRoot();
            messageFilter.catchUp();
            messageFilter.checkLimits(1);
            return root;
        } catch (CopyException e) {
            throw ObjectPathFinder.atRoot(
                    Objects.requireNonNullElse(messageFilter.rejection(), e), index, null, codecs);
        }
    }

    @Override
    public @Nullable Runnable endMessage() {
        MessageFilter messageFilter = assembly.messageFilter;
        Runnable rest = super.endMessage();
        if (rest == null || messageFilter == null) {
            return rest;
        }
        return () -> {
            try {
                rest.run();
                messageFilter.checkLimits(1);
            } catch (CopyException e) {
                throw Objects.requireNonNullElse(messageFilter.rejection(), e);
            }
        };
    }

    @Override
    public void expectPrimitive() {
        primitiveIsNext = true;
    }

    @Override
    public @Nullable Object read() {
        int tag = in.readVarint();
        boolean primitive = primitiveIsNext;
        primitiveIsNext = false;
        if (nesting != null) {
            primitive |= nesting.codec.isPrimitivePart(nesting.children++);
        }
        // Tokens, and the boxes that carry primitive state, are no objects of the program's graph.
        if (tag != ValueTag.TOKEN && tag != ValueTag.REPLACED && !(primitive && isBox(tag))) {
            messageFilter().count();
            if (tag != ValueTag.NULL && tag != ValueTag.STRING) {
                admit(classOf(tag));
            }
        }
        return tag == ValueTag.NULL ? null : readTagged(tag);
    }

    private static boolean isBox(int tag) {
        return tag >= 0 && tag < BUILT_IN.length && BUILT_IN[tag] instanceof BoxCodec;
    }

    /** Loads the class, but neither initializes it nor makes its codec, which might. */
    private @Nullable Class<?> classOf(int tag) {
        if (tag >= ValueTag.FIRST_DESCRIBED) {
            try {
                return classes.type(tag - ValueTag.FIRST_DESCRIBED);
            } catch (CopyException e) {
                // Its codec tells that it is missing, if that matters.
                return null;
            }
        }
        Codec codec = tag < 0 || tag == ValueTag.CLASS || tag == ValueTag.REFERENCE ? null : BUILT_IN[tag];
        return codec == null ? null : codec.type;
    }

    private void admit(@Nullable Class<?> type) {
        if (type == null) {
            messageFilter().checkLimits(depth());
        } else {
            messageFilter().checkClass(type, depth());
        }
    }

    @Override
    public @Nullable Object start(Codec codec, @Nullable Object original) {
        int left = budget;
        if (left == 0) {
            return super.start(codec, original);
        }
        Class<?> array = codec.arrayType();
        if (array != null) {
            messageFilter().check(array, codec.arrayLength(segments.peekVarint()), depth());
        }
        FilterNesting outer = nesting;
        nesting = new FilterNesting(codec, codec.tag == ValueTag.REPLACED ? depth() - 1 : depth());
        budget = left - 1;
        Object result = assembly.isTolerating() ? readTracked(codec) : codec.read(this);
        budget = left;
        nesting = outer;
        if (codec.tag == ValueTag.CLASS && result instanceof Class<?> named) {
            admit(named);
        }
        return result;
    }

    /** Reading a descriptor initializes its class. */
    @Override
    public ObjectStreamClass descriptor(int number) {
        Class<?> type = classes.type(number);
        if (type != JdkSerialImage.SLOT) {
            messageFilter().checkClass(type, depth() - 1);
        }
        return super.descriptor(number);
    }

    @Override
    public @Nullable CompiledCodec direct(int tag) {
        return null;
    }

    @Override
    public @Nullable Object readIfShortText() {
        return null;
    }

    @Override
    public @Nullable Object readIfInteger() {
        return null;
    }

    @Override
    public void reset() {
        super.reset();
        nesting = null;
        primitiveIsNext = false;
        assembly.messageFilter = null;
    }
}
