package karmi.serial.internal;

import org.jspecify.annotations.Nullable;

/**
 * The superclass of generated code. Each method does what the owner's does, and hands rare cases back to it.
 *
 * <p>Among generated methods, the budget of {@link Frames} is a parameter. They store it in the traversal only before they
 * call other code, and their caller must restore it.
 */
abstract class CompiledCodec {
    final Codec owner;

    CompiledCodec(Codec owner) {
        this.owner = owner;
    }

    abstract boolean write(GraphWriter writer, Object value, int budget);

    /** Does all that {@link GraphWriter#write(Object)} does, for an object of exactly this class that is not replaced. */
    abstract boolean writeTagged(GraphWriter writer, Object value, int budget, int tag);

    abstract @Nullable Object read(GraphReader reader, int budget);

    abstract @Nullable Object copy(GraphCopier copier, Object value, int budget);

    /** See {@link TreeCopier#copy}. Not generated where making an object runs the program's code. */
    @Nullable
    Object copyTree(TreeCopier copier, Object value, int budget) {
        return null;
    }

    /** Not generated for records. */
    Object copyLeaf(Object value) {
        throw new UnsupportedOperationException();
    }
}
