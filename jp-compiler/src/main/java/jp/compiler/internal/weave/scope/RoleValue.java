package jp.compiler.internal.weave.scope;

import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import karmi.weaver.spi.bytecode.StackFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;

/** A reference on the stack or in a variable that the weaver must tell from others. */
public final class RoleValue extends BasicValue {
    public enum Kind {
        /** The code's own object, or an enclosing instance of it. */
        SELF,
        /** A value on a path, which lives at the owner. */
        PATH,
        /** A path's value that was pinned. */
        CURSOR,
        /** An object whose constructor has not been called. */
        FRESH
    }

    final Kind kind;
    public final Type type;

    /** The pin or the {@code new} that it came from. */
    public final @Nullable AbstractInsnNode origin;

    RoleValue(Kind kind, Type type, @Nullable AbstractInsnNode origin) {
        super(Abi.OBJECT);
        this.kind = kind;
        this.type = type;
        this.origin = origin;
    }

    /** A step's operand, if it has one at this position and that is of this kind. */
    public static @Nullable RoleValue ofOperand(StackFlow.Step step, int position, Kind kind) {
        return position < step.operandCount() ? of(step.operand(position), kind) : null;
    }

    static @Nullable RoleValue of(BasicValue value, Kind kind) {
        return value instanceof RoleValue slot && slot.kind == kind ? slot : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RoleValue that
                && kind == that.kind
                && type.equals(that.type)
                && Objects.equals(origin, that.origin);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, type);
    }
}
