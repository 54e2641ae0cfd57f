package jp.compiler.internal.weave.scope;

import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.scope.RoleValue.Kind;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.JvmTypes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Says which values are {@link RoleValue}s. They stay so through copies, such as the variables that javac adds. */
public final class RoleInterpreter extends BasicInterpreter {
    private final MemberResolver resolver;
    private final OwnScope scope;

    public RoleInterpreter(MemberResolver resolver, OwnScope scope) {
        super(ASM9);
        this.resolver = resolver;
        this.scope = scope;
    }

    @Override
    public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return scope.selves().contains(local) && type.getSort() == Type.OBJECT
                ? new RoleValue(Kind.SELF, type, null)
                : super.newParameterValue(isInstanceMethod, local, type);
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        if (instruction.getOpcode() == NEW) {
            return new RoleValue(Kind.FRESH, Type.getObjectType(((TypeInsnNode) instruction).desc), instruction);
        }
        ClassIndex.Field field = resolver.remoteField(instruction);
        return field != null
                        && !resolver.isReplicated(field)
                        && !field.owner().name.equals(scope.statics())
                ? onPath(Type.getType(field.node().desc))
                : super.newOperation(instruction);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
            throws AnalyzerException {
        if (instruction.getOpcode() == GETFIELD) {
            FieldInsnNode access = (FieldInsnNode) instruction;
            Type type = Type.getType(access.desc);
            if (RoleValue.of(value, Kind.SELF) != null) {
                return isEnclosingInstance(access) ? new RoleValue(Kind.SELF, type, null) : newValue(type);
            }
            if (resolver.remoteField(access) != null || isAtOwner(value)) {
                return onPath(type);
            }
        } else if (instruction.getOpcode() == CHECKCAST && value instanceof RoleValue slot) {
            Type type = Type.getObjectType(((TypeInsnNode) instruction).desc);
            // A cast of this that the user wrote is marked, so any that is left here is javac's.
            return slot.kind == Kind.PATH ? onPath(type) : new RoleValue(slot.kind, type, slot.origin);
        }
        return super.unaryOperation(instruction, value);
    }

    private boolean isEnclosingInstance(FieldInsnNode access) {
        return OuterFields.holdsOuter(access.name) && resolver.facts.of(access.owner).hasOwnOuter;
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
            throws AnalyzerException {
        return instruction.getOpcode() == AALOAD && isAtOwner(first)
                ? onPath(JvmTypes.elementOf(((RoleValue) first).type))
                : super.binaryOperation(instruction, first, second);
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
            throws AnalyzerException {
        if (Abi.isMark(instruction, "$pin") && values.get(0) instanceof RoleValue slot && slot.kind == Kind.PATH) {
            return new RoleValue(Kind.CURSOR, slot.type, instruction);
        }
        return super.naryOperation(instruction, values);
    }

    @Override
    public BasicValue merge(BasicValue first, BasicValue second) {
        if (first instanceof RoleValue || second instanceof RoleValue) {
            boolean same = first instanceof RoleValue && first.equals(second);
            return same ? first : super.merge(plain(first), plain(second));
        }
        return super.merge(first, second);
    }

    private static BasicValue plain(BasicValue value) {
        return value instanceof RoleValue ? BasicValue.REFERENCE_VALUE : value;
    }

    private static boolean isAtOwner(BasicValue value) {
        return value instanceof RoleValue slot && (slot.kind == Kind.PATH || slot.kind == Kind.CURSOR);
    }

    /** A primitive or a remote object leaves the path at once. */
    private BasicValue onPath(Type type) {
        return JvmTypes.isReference(type) && !resolver.index.isRemote(type)
                ? new RoleValue(Kind.PATH, type, null)
                : newValue(type);
    }
}
