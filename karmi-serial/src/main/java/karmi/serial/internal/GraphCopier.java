package karmi.serial.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies a graph directly, in the order in which a {@link GraphReader} would build it. */
public final class GraphCopier extends GraphBuilder {
    final Codecs codecs;

    /** The copier that serves a copy which the program's code starts during this one. */
    private @Nullable GraphCopier inner;

    private final IdentityTable seen = new IdentityTable();
    private final CodecCache cache;
    private @Nullable GraphWriter writer;
    private @Nullable GraphReader reader;
    private boolean busy;
    private boolean usedBytes;

    public GraphCopier(Codecs codecs) {
        super(new Assembly());
        this.codecs = codecs;
        this.cache = new CodecCache(codecs);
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
            return assembly.complete(whole(root));
        } catch (RuntimeException | LinkageError e) {
            throw Failures.atRoot(e, index, root, codecs);
        }
    }

    @Override
    @Nullable
    Object next(@Nullable Object original) {
        return original == null ? null : copyObject(original);
    }

    /**
     * Like {@link #next}, for a child that may well be of its parent's class, as in trees and lists. Once this is inlined
     * into generated code, that code calls itself directly.
     */
    @Nullable
    Object nextLike(@Nullable Object original, CompiledCodec parent) {
        if (original == null) {
            return null;
        }
        int left = budget;
        if (original.getClass() != parent.owner.unreplacedType || left == 0) {
            return copyObject(original);
        }
        int handle = seen.findOrAdd(original);
        if (handle >= 0) {
            return assembly.lookUp(handle);
        }
        budget = left - 1;
        Object result = parent.copy(this, original);
        budget = left;
        return result;
    }

    private @Nullable Object copyObject(Object original) {
        Codec codec = cache.get(original.getClass()).codec;
        if (codec.immutable) {
            return original;
        }
        int handle = seen.findOrAdd(original);
        return handle >= 0 ? assembly.lookUp(handle) : start(codec, original);
    }

    /** Gives the index of the first value from an index on that needs copying, or the length. */
    int skipImmutable(@Nullable Object[] values, int from) {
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
    @Nullable
    Object start(Codec codec, @Nullable Object original) {
        int left = budget;
        if (left == 0) {
            return suspend(codec, null, original, Frames.START);
        }
        budget = left - 1;
        Object value = Objects.requireNonNull(original);
        CompiledCodec compiled = codec.compiled;
        Object result = compiled != null ? compiled.copy(this, value) : codec.copy(this, value);
        budget = left;
        return result;
    }

    /**
     * Writes an object with all that it reaches to memory, and reads it back. The writer shares this copier's handles
     * and the reader its assembly, so the result is part of the one graph.
     */
    @Nullable
    Object throughBytes(Codec codec, Object value) {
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
