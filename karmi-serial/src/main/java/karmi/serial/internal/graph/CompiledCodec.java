package karmi.serial.internal.graph;

import org.jspecify.annotations.Nullable;

/**
 * The superclass of generated code. Each method does what the owner's does, and hands rare cases back to it.
 *
 * <p>Among generated methods, the budget of {@link HeapStack} is a parameter. They store it in the traversal only before they
 * call other code, and their caller must restore it.
 */
public abstract class CompiledCodec {
    public final Codec owner;

    protected CompiledCodec(Codec owner) {
        this.owner = owner;
    }

    public abstract boolean write(GraphWriter writer, Object value, int budget);

    /** Does all that {@link GraphWriter#write(Object)} does, for an object of exactly this class that is not replaced. */
    public abstract boolean writeTagged(GraphWriter writer, Object value, int budget, int tag);

    public abstract @Nullable Object read(GraphReader reader, int budget);

    public abstract @Nullable Object copy(GraphCopier copier, Object value, int budget);

    /** See {@link TreeCopier#copy}. Not generated where making an object runs the program's code. */
    @Nullable
    public Object copyTree(TreeCopier copier, Object value, int budget) {
        return null;
    }

    /** Not generated for records. */
    public Object copyLeaf(Object value) {
        throw new UnsupportedOperationException();
    }
}
