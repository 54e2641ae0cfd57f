package karmi.serial.internal;

import org.jspecify.annotations.Nullable;

/** The superclass of generated code. Each method does what the owner's does, and hands rare cases back to it. */
abstract class CompiledCodec {
    final Codec owner;

    CompiledCodec(Codec owner) {
        this.owner = owner;
    }

    abstract boolean write(GraphWriter writer, Object value);

    abstract @Nullable Object read(GraphReader reader);

    abstract @Nullable Object copy(GraphCopier copier, Object value);

    /** Not generated for records. */
    Object copyLeaf(Object value) {
        throw new UnsupportedOperationException();
    }
}
