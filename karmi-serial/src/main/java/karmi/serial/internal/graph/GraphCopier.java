package karmi.serial.internal.graph;

import java.util.Objects;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.IdentityTable;
import karmi.serial.internal.wire.WireOutput;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/** Copies a graph directly, in the order in which a {@link GraphReader} would build it. */
public final class GraphCopier extends GraphBuilder {
    final CodecTable codecs;
    public final IdentityTable seen = new IdentityTable();

    /** The copier that serves a copy which the program's code starts during this one. */
    private @Nullable GraphCopier inner;

    private final CodecCache cache;
    private final TreeCopier trees;
    private @Nullable GraphWriter writer;
    private @Nullable GraphReader reader;
    private boolean busy;
    private boolean usedBytes;

    public GraphCopier(CodecTable codecs) {
        super(new GraphAssembly());
        this.codecs = codecs;
        this.cache = new CodecCache(codecs);
        this.trees = new TreeCopier(cache, codecs.policy);
    }

    /** Copies a value if it proves to be a small tree, and otherwise gives null. */
    public @Nullable Object copyIfTree(Object root) {
        try {
            cache.refreshConstants();
            return trees.tryCopy(root);
        } catch (LinkageError e) {
            // The general copier meets it too, and reports it.
            return null;
        }
    }

    /** Gives a copier of this thread that is not in use. {@link #release} it afterwards. */
    public GraphCopier acquire() {
        if (!busy) {
            busy = true;
            return this;
        }
        if (inner == null) {
            inner = new GraphCopier(codecs);
        }
        return inner.acquire();
    }

    public void release() {
        reset();
        seen.clear();
        if (usedBytes && writer != null && reader != null) {
            usedBytes = false;
            writer.reset();
            writer.out.clear();
            reader.reset();
            reader.in.bytes = writer.out.bytes;
        }
        busy = false;
    }

    public @Nullable Object copyRoot(@Nullable Object root, int index) {
        try {
            cache.refreshConstants();
            if (writer != null) {
                writer.cache.refreshConstants();
            }
            return assembly.complete(whole(root));
        } catch (RuntimeException | LinkageError e) {
            throw ObjectPathFinder.atRoot(e, index, root, codecs);
        }
    }

    @Override
    public @Nullable Object next(@Nullable Object original) {
        return original == null ? null : copyObject(original);
    }

    /** {@link #next} for generated code. */
    @Nullable
    public Object next(@Nullable Object original, int left) {
        budget = left;
        return next(original);
    }

    /** The generated code that copies an object, if any is known. */
    @Nullable
    public CompiledCodec direct(Object original) {
        return cache.get(original.getClass()).direct;
    }

    private @Nullable Object copyObject(Object original) {
        CodecCache.Entry entry = cache.get(original.getClass());
        Codec codec = entry.codec;
        if (codec.immutable
                || entry.constantFor(original) != null
                || ArraySharing.passesByReference(original, codecs.policy)) {
            return original;
        }
        if (entry.direct == null && codec.compiled != null && entry.constants == null) {
            entry.direct = codec.compiled;
        }
        int handle = seen.findOrAdd(original);
        return handle >= 0 ? assembly.lookUp(handle) : start(codec, original);
    }

    /** Gives the index of the first value from an index on that needs copying, or the length. */
    public int skipImmutable(@Nullable Object[] values, int from) {
        Class<?> known = String.class;
        for (int i = from; i < values.length; i++) {
            Object value = values[i];
            if (value != null && value.getClass() != known && !(value instanceof String)) {
                known = value.getClass();
                if (!cache.get(known).codec.immutable) {
                    return i;
                }
            }
        }
        return values.length;
    }

    @Override
    public @Nullable Object start(Codec codec, @Nullable Object original) {
        int left = budget;
        if (left == 0) {
            return suspend(codec, null, original, HeapStack.START);
        }
        budget = left - 1;
        Object value = Objects.requireNonNull(original);
        CompiledCodec compiled = codec.compiled;
        Object result = compiled != null ? compiled.copy(this, value, left - 1) : codec.copy(this, value);
        budget = left;
        return result;
    }

    /**
     * Writes an object with all that it reaches to memory, and reads it back. The writer shares this copier's handles
     * and the reader its assembly, so the result is part of the one graph.
     */
    public @Nullable Object throughBytes(Codec codec, Object value) {
        if (writer == null || reader == null) {
            writer = new GraphWriter(new WireOutput(), codecs, GraphWriter.Purpose.LOCAL, seen, null);
            reader = new GraphReader(writer, assembly);
        }
        usedBytes = true;
        writer.out.position = 0;
        writer.writeWhole(codec, value);
        reader.in.bytes = writer.out.bytes;
        reader.in.position = 0;
        reader.in.limit = writer.out.position;
        return reader.whole(null);
    }
}
