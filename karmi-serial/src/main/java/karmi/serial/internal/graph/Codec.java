package karmi.serial.internal.graph;

import java.util.List;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.codec.ReplacingCodec;
import karmi.serial.internal.constants.ClassConstants;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import org.jspecify.annotations.Nullable;

/**
 * Writes, reads and copies the objects of one class. A codec is stateless and shared between threads.
 *
 * <p>The traversal deals with null, sharing and the tag; a codec does the rest. If its objects {@link #hasIdentity have
 * identity}, it must take exactly one handle from the {@link GraphAssembly} when it reads or copies, before any child does.
 */
public abstract class Codec {
    /** The class that the peer is told. */
    public final Class<?> type;

    public final int tag;

    /** Whether a local copy passes the objects as they are. */
    public boolean immutable;

    public boolean hasIdentity = true;

    /** Whether the objects refer to no others, so that {@link #copyLeaf} serves. */
    public boolean leaf;

    /** The constants of the type, for {@link #copyLeaf}'s caller. */
    final ClassConstants classConstants;

    /** Generated code that takes the place of write, read and copy. Published by a race: its state is final. */
    public @Nullable CompiledCodec compiled;

    /** The type, or null once a {@link ReplacingCodec} stands in front of this one under any policy, or it has constants. */
    public @Nullable Class<?> unreplacedType;

    public Codec(Class<?> type, int tag) {
        this.unreplacedType = type;
        this.type = type;
        this.tag = tag;
        this.classConstants = ClassConstants.of(type);
    }

    /** Whether the codec gets {@link #compiled} code once it is busy. */
    protected boolean isCompilable() {
        return false;
    }

    /** Returns false if a child did, after pushing a frame for what is left. */
    public abstract boolean write(GraphWriter writer, Object value);

    /** Gives the object, or a {@link Placeholder}. */
    public abstract @Nullable Object read(GraphReader reader);

    /** Gives the copy, or a {@link Placeholder}. Codecs that run hooks keep this default, the same path as on the wire. */
    public @Nullable Object copy(GraphCopier copier, Object value) {
        return copier.throughBytes(this, value);
    }

    public Object copyLeaf(Object value) {
        throw new UnsupportedOperationException();
    }

    /** Goes on writing from the child that a frame names. */
    public boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        throw new UnsupportedOperationException();
    }

    /**
     * Takes the child at an index, which may be a {@link Placeholder}, and goes on reading or copying after it.
     *
     * @param source the original, in a copy
     */
    public @Nullable Object resume(
            GraphBuilder builder, Object holder, @Nullable Object source, int index, @Nullable Object child) {
        throw new UnsupportedOperationException();
    }

    /**
     * For a filter: the class of the array that the JDK would allocate for this value, if any. The value's bytes then start
     * with a count.
     */
    public @Nullable Class<?> arrayType() {
        return null;
    }

    public int arrayLength(int count) {
        return count;
    }

    /** For a filter: whether a box in this place among the children only carries primitive state. */
    public boolean isPrimitivePart(int index) {
        return false;
    }

    public ClassDescription describe() {
        return ClassDescription.of(type, ClassDescription.Form.PARTS, List.of());
    }

    /** Gives the codec that reads this class as the peer has it, or throws if the two do not go together. */
    public Codec bind(ClassDescription remote, VersionCheck check) {
        check.requireSame(describe(), remote);
        return this;
    }

    public void listChildren(Object value, ObjectPathFinder finder) {}
}
