package jp.compiler.internal.weave.paths;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import jp.compiler.internal.weave.monitors.MonitorWeaver;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Cuts a method's paths into segments. From each root it follows the value to the instruction that takes it, for as long
 * as that is a step of a path. The source marks make this sound: an operand with side effects has a pin before it.
 */
public final class SegmentFinder {
    private static final Operand INDEX = new Operand("index", Type.INT_TYPE);

    private final MemberResolver resolver;
    private final OwnScope scope;
    private final StackFlow flow;

    public SegmentFinder(MemberResolver resolver, OwnScope scope, StackFlow flow) {
        this.resolver = resolver;
        this.scope = scope;
        this.flow = flow;
    }

    public List<PathSegment> segments() {
        List<PathSegment> segments = new ArrayList<>();
        Set<AbstractInsnNode> taken = new HashSet<>();
        for (Step step : flow.steps) {
            PathSegment segment = taken.contains(step.instruction()) ? null : startingAt(step);
            if (segment != null) {
                segments.add(segment);
                taken.addAll(segment.removed);
            }
        }
        return segments;
    }

    private @Nullable PathSegment startingAt(Step step) {
        ClassIndex.Field field = resolver.remoteField(step.instruction());
        if (field != null && (step.opcode() == GETSTATIC || step.opcode() == PUTSTATIC)) {
            return resolver.isReplicated(field) || field.owner().name.equals(scope.statics()) ? null : fromStatic(step);
        }
        RoleValue cursor = RoleValue.ofOperand(step, 0, RoleValue.Kind.CURSOR);
        Type holder;
        if (field != null && RoleValue.ofOperand(step, 0, RoleValue.Kind.SELF) == null) {
            holder = Type.getObjectType(((FieldInsnNode) step.instruction()).owner);
        } else if (cursor != null && (isLoad(step) || isStore(step) || isFinalCall(step))) {
            holder = cursor.type;
        } else {
            return null;
        }
        PathSegment segment = new PathSegment(step, field == null ? cursor : null);
        segment.target = 0;
        segment.operands.add(new Operand("target", holder));
        Step previous = flow.previous(step);
        if (!isLoad(step) || !isDuplication(previous) || !update(segment, previous, step, holder)) {
            take(segment, step, holder);
        }
        return segment;
    }

    private PathSegment fromStatic(Step step) {
        PathSegment segment = new PathSegment(step, null);
        Type type = Type.getType(((FieldInsnNode) step.instruction()).desc);
        if (step.opcode() == PUTSTATIC) {
            segment.move(step, List.of(new Operand("value", type)), Type.VOID_TYPE);
        } else if (!new CompoundAssignments(flow).fuse(segment, null, step, type)) {
            segment.move(step, List.of(), type);
            follow(segment, step);
        }
        return segment;
    }

    /** Moves a step whose deepest operand is the path's value, and goes on from there. */
    private void take(PathSegment segment, Step step, Type holder) {
        if (step.instruction() instanceof MethodInsnNode call) {
            finalCall(segment, step, call, call.getOpcode() == INVOKESTATIC ? 1 : 0);
            return;
        }
        Type variable = variableOf(step, holder);
        List<Operand> operands =
                new ArrayList<>(step.instruction() instanceof FieldInsnNode ? List.of() : List.of(INDEX));
        if (isStore(step)) {
            operands.add(new Operand("value", variable));
            segment.move(step, operands, Type.VOID_TYPE);
        } else {
            segment.move(step, operands, variable);
            follow(segment, step);
        }
    }

    /** Extends the segment by the step that takes its value, if that is a step of a path. If not, the value is copied. */
    private void follow(PathSegment segment, Step last) {
        Type value = segment.result;
        Step user = JvmTypes.isReference(value) && !resolver.index.isRemote(value) ? flow.userOf(last) : null;
        if (user == null) {
            return;
        }
        int position = last.high() - 1 - user.low();
        Step next = flow.next(user);
        if (position == 1 && Abi.isMark(user.instruction(), "$paste")) {
            paste(segment, user);
        } else if (position == 1
                && (user.opcode() == IF_ACMPEQ || user.opcode() == IF_ACMPNE)
                && isNullOnTheLeft(user)) {
            testPresence(segment);
        } else if (position != 0) {
            return;
        } else if (MonitorWeaver.startsBlock(flow, user)) {
            pin(segment);
        } else if (isLoad(user) || isStore(user) || isFinalCall(user)) {
            take(segment, user, value);
        } else if (isDuplication(user) && isLoad(next)) {
            update(segment, user, next, value);
        } else if (keepsStoredValue(user) && isStore(next) && next.low() == user.low() + 1) {
            segment.removed.add(user.instruction());
            segment.keepsValue = true;
            take(segment, next, value);
        } else {
            inspect(segment, user);
        }
    }

    /** The steps that look at the value and take no operand. */
    private void inspect(PathSegment segment, Step user) {
        switch (user.opcode()) {
            case CHECKCAST -> {
                segment.move(user, List.of(), Type.getObjectType(((TypeInsnNode) user.instruction()).desc));
                follow(segment, user);
            }
            case ARRAYLENGTH -> segment.move(user, List.of(), Type.INT_TYPE);
            case INSTANCEOF -> segment.move(user, List.of(), Type.BOOLEAN_TYPE);
            case POP -> segment.move(user, List.of(), Type.VOID_TYPE);
            case IFNULL, IFNONNULL -> testPresence(segment);
            default -> {
                if (Abi.isMark(user.instruction(), "$pin")) {
                    pin(segment);
                }
            }
        }
    }

    private static void pin(PathSegment segment) {
        segment.pinsResult = true;
        segment.result = Abi.OBJECT;
    }

    private static void testPresence(PathSegment segment) {
        segment.append(Abi.CURSORS.call("presence"), List.of(), Type.getType(String.class));
    }

    private boolean isNullOnTheLeft(Step comparison) {
        return flow.steps.subList(0, comparison.index()).stream()
                .anyMatch(step -> step.opcode() == ACONST_NULL
                        && step.low() == comparison.low()
                        && comparison.equals(flow.userOf(step)));
    }

    private boolean update(PathSegment segment, Step duplication, Step load, Type holder) {
        return new CompoundAssignments(flow).fuse(segment, duplication, load, variableOf(load, holder));
    }

    /** @param skipped how many of the method's parameters the path's value fills */
    private void finalCall(PathSegment segment, Step step, MethodInsnNode call, int skipped) {
        List<Type> parameters = List.of(Type.getArgumentTypes(call.desc));
        segment.move(
                step,
                parameters.stream()
                        .skip(skipped)
                        .map(type -> new Operand("argument", type))
                        .toList(),
                Type.getReturnType(call.desc));
        // A result that nobody uses is not copied, and so need not be copyable.
        Step user = segment.result.getSort() == Type.VOID ? null : flow.userOf(step);
        if (user != null && user.operandCount() == 1 && (user.opcode() == POP || user.opcode() == POP2)) {
            segment.move(user, List.of(), Type.VOID_TYPE);
        }
    }

    /** The slice lies under the path on the stack, so it becomes the first operand. */
    private static void paste(PathSegment segment, Step step) {
        segment.operands.add(0, new Operand("src", Abi.OBJECT));
        segment.target = segment.target < 0 ? -1 : 1;
        segment.move(step, List.of(INDEX), Type.VOID_TYPE);
    }

    private boolean isFinalCall(Step step) {
        if (!(step.instruction() instanceof MethodInsnNode call)) {
            return false;
        }
        if (call.getOpcode() == INVOKESTATIC) {
            return Abi.isMark(call, "$slice")
                    || MonitorWeaver.takesMonitorFirst(call)
                    || PathRules.actsOnFirstArgument(call.owner.replace('/', '.'), call.name);
        }
        return !resolver.returnsLazyValue(call);
    }

    private static Type variableOf(Step step, Type holder) {
        return step.instruction() instanceof FieldInsnNode field
                ? Type.getType(field.desc)
                : JvmTypes.elementOf(holder);
    }

    private static boolean isLoad(Step step) {
        return step.opcode() == GETFIELD || (step.opcode() >= IALOAD && step.opcode() <= SALOAD);
    }

    static boolean isStore(Step step) {
        return step.opcode() == PUTFIELD || (step.opcode() >= IASTORE && step.opcode() <= SASTORE);
    }

    /** What javac puts before the read of a compound assignment. */
    private static boolean isDuplication(Step step) {
        return step.opcode() == DUP || step.opcode() == DUP2;
    }

    /** What javac puts before the write of an assignment whose value is used. */
    private static boolean keepsStoredValue(Step step) {
        return step.opcode() == DUP_X1
                || step.opcode() == DUP_X2
                || step.opcode() == DUP2_X1
                || step.opcode() == DUP2_X2;
    }
}
