package karmi.serial;

import java.io.ObjectInputFilter;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import karmi.serial.internal.codec.CodecSelector;
import karmi.serial.internal.codec.FilteringReader;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.wire.PrimitiveInput;
import karmi.serial.internal.wire.SegmentInput;
import karmi.serial.spi.ContextClassResolver;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages that one {@link Encoder} wrote.
 *
 * <p>Every message, wanted or not, must go through {@link #begin} and then {@link #end} or {@link #discard}, because it
 * may describe classes that later messages use. One thread uses a decoder at a time. Reading an object can run the
 * program's hooks, which may make calls of their own; those need another decoder.
 *
 * <p>Each message gets the {@link ObjectInputFilter} that a new {@code ObjectInputStream} would.
 */
public final class Decoder extends PrimitiveInput {
    private static final @Nullable String PATTERN = System.getProperty("jdk.serialFilter");

    private final SegmentInput in;
    private final ObjectPolicy policy;
    private final SerialSettings settings;
    private final CodecSelector codecs;
    private GraphReader plain;
    private @Nullable GraphReader filtering;

    /** For a {@link ContextClassResolver}, the context class loader that those two belong to. Otherwise null. */
    private @Nullable WeakReference<@Nullable ClassLoader> context;

    /** By each loader's unnamed module, which unlike the loader has no {@code hashCode} of the program's. */
    private final Map<@Nullable Module, Readers> ofOtherContexts = new WeakHashMap<>();

    private record Readers(GraphReader plain, @Nullable GraphReader filtering) {}

    // Whether this message's first object has been asked for, and whether there was a filter then.
    private boolean started;
    private boolean filtered;

    private @Nullable ObjectInputFilter ownFilter;

    public Decoder(ObjectPolicy policy, SerialSettings settings) {
        this(policy, settings, new SegmentInput(settings));
    }

    private Decoder(ObjectPolicy policy, SerialSettings settings, SegmentInput in) {
        super(in);
        this.in = in;
        this.policy = policy;
        this.settings = settings;
        this.codecs = new CodecSelector(policy);
        this.plain = new GraphReader(in, codecs);
        this.context = settings.classLoader() instanceof ContextClassResolver
                ? new WeakReference<>(Thread.currentThread().getContextClassLoader())
                : null;
    }

    /** Starts a message. */
    public void begin(ByteSource source) {
        started = false;
        ownFilter = null;
        in.begin(source);
    }

    /**
     * Does for this message what {@link java.io.ObjectInputStream#setObjectInputFilter} does for a stream. It has no effect
     * once an object has been read.
     */
    public void setFilter(ObjectInputFilter filter) {
        ownFilter = filter;
    }

    /**
     * Ends a message whose values will be used, and skips what was not read. The decoder is then free.
     *
     * @return null, or work that must run before the values are used. It fills hashed and sorted collections in a
     *     message with remote references, where {@code hashCode} may make calls, so run it once the connection is free.
     *     It may throw {@link CopyException}.
     * @throws CopyException if the message was aborted or is corrupt; call {@link #discard} next
     */
    public @Nullable Runnable end() {
        in.skipRest();
        in.checkNotAborted();
        return reader().endMessage();
    }

    /**
     * Drops the rest of a message, at any point and after any failure. Does nothing if the message has ended.
     *
     * @return false if the bytes were too damaged to find the message's end; the connection must then be closed
     */
    public boolean discard() {
        reader().endMessage();
        try {
            in.skipRest();
            return true;
        } catch (CopyException e) {
            return false;
        }
    }

    /** Whether the sender gave up the current or last message, as far as it has been read or discarded. */
    public boolean wasAborted() {
        return in.wasAborted();
    }

    /** Reads what {@link Encoder#writePreamble} wrote. */
    public @Nullable Object readPreamble() {
        Object value = readObject();
        reader().preambles++;
        return value;
    }

    /** Reads what {@link Encoder#writeException} wrote. A missing class gives a {@link ForeignException}. */
    public Throwable readException() {
        if (readObject() instanceof Throwable thrown) {
            return thrown;
        }
        throw new CopyException(CopyException.Kind.CORRUPT, "The message holds no exception where one is due", null);
    }

    @Override
    public @Nullable Object readObject() {
        if (!started) {
            chooseReader();
        }
        return reader().readRoot();
    }

    private GraphReader reader() {
        return filtered && filtering != null ? filtering : plain;
    }

    /** A reader remembers which class each of the peer's numbers stands for. */
    private void switchContext(@Nullable ClassLoader earlier) {
        ClassLoader now = Thread.currentThread().getContextClassLoader();
        ofOtherContexts.put(earlier == null ? null : earlier.getUnnamedModule(), new Readers(plain, filtering));
        Readers known = ofOtherContexts.remove(now == null ? null : now.getUnnamedModule());
        plain = known != null ? known.plain : new GraphReader(in, codecs);
        filtering = known != null ? known.filtering : null;
        context = new WeakReference<>(now);
    }

    /** A program may set its filter at any time, and a factory may answer differently for each stream. */
    private void chooseReader() {
        if (context != null && !context.refersTo(Thread.currentThread().getContextClassLoader())) {
            switchContext(context.get());
        }
        ObjectInputFilter filter;
        try {
            ObjectInputFilter jvmWide = ObjectInputFilter.Config.getSerialFilter();
            if (jvmWide == null && PATTERN != null) {
                // JDK 17 only logs a malformed pattern, and then filters nothing. This throws, as later JDKs do.
                jvmWide = ObjectInputFilter.Config.createFilter(PATTERN);
            }
            filter = ObjectInputFilter.Config.getSerialFilterFactory().apply(null, jvmWide);
            if (ownFilter != null) {
                filter = ObjectInputFilter.Config.getSerialFilterFactory().apply(filter, ownFilter);
            }
        } catch (RuntimeException | LinkageError e) {
            throw new CopyException(
                    CopyException.Kind.REJECTED,
                    "The serial filter of " + settings.localName() + " cannot be set up, so no object is read: "
                            + (e.getCause() != null ? e.getCause() : e)
                            + ". Check -Djdk.serialFilter and -Djdk.serialFilterFactory.",
                    e);
        }
        filtered = filter != null;
        if (filter != null) {
            filtering = FilteringReader.begin(filtering, in, policy, filter);
        }
        started = true;
    }
}
