package karmi.weaver.spi.bytecode;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** A value on the stack or in a variable, with its exact type and what is known of where it came from. */
public final class TracedValue extends BasicValue {
    /** The instruction that pushed it, unless there are several. Casts and duplications do not count. */
    public final @Nullable AbstractInsnNode producer;

    /** The instructions that may have made it, if it is a new array or object. */
    public final Set<AbstractInsnNode> allocations;

    /** Whether it may be something else than those. */
    public final boolean foreign;

    TracedValue(Type type, @Nullable AbstractInsnNode producer, Set<AbstractInsnNode> allocations, boolean foreign) {
        super(type);
        this.producer = producer;
        this.allocations = allocations;
        this.foreign = foreign;
    }

    public static TracedValue of(StackFlow.Step step, int position) {
        return (TracedValue) step.operand(position);
    }

    boolean isNull() {
        return getType().equals(BasicInterpreter.NULL_TYPE);
    }

    public boolean isThis(MethodNode method) {
        return !MethodNodes.isStatic(method) && producer instanceof VarInsnNode variable && variable.var == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TracedValue that
                && getType().equals(that.getType())
                && Objects.equals(producer, that.producer)
                && allocations.equals(that.allocations)
                && foreign == that.foreign;
    }

    @Override
    public int hashCode() {
        return getType().hashCode();
    }
}
