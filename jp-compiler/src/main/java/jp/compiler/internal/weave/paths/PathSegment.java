package jp.compiler.internal.weave.paths;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The steps of a path that one round trip runs at the owner. They are taken out of the method, their operands stay
 * where javac computed them, and one call takes the place of the last step.
 */
public final class PathSegment {
    /** An instruction to run at the owner, once so many more operands have been loaded. */
    record Move(AbstractInsnNode instruction, int operandsBefore) {}

    /** The step that reads or writes the remote field, or that goes on from a cursor. */
    final StackFlow.Step root;

    final @Nullable RoleValue cursor;
    final List<Operand> operands = new ArrayList<>();
    final List<Move> moves = new ArrayList<>();

    /** The instructions that leave the method. The call goes where the last one was. */
    final List<AbstractInsnNode> removed = new ArrayList<>();

    /** The index of the object or cursor among the operands, or -1 for a static variable. */
    int target = -1;

    Type result = Type.VOID_TYPE;
    public boolean pinsResult;

    /** Whether the last operand, which is stored, is also the value of the expression. */
    boolean keepsValue;

    PathSegment(StackFlow.Step root, @Nullable RoleValue cursor) {
        this.root = root;
        this.cursor = cursor;
    }

    void move(StackFlow.Step step, List<Operand> taken, Type leaves) {
        removed.add(step.instruction());
        append(step.instruction(), taken, leaves);
    }

    void append(AbstractInsnNode instruction, List<Operand> taken, Type leaves) {
        operands.addAll(taken);
        moves.add(new Move(instruction, taken.size()));
        result = leaves;
    }

    /** The first steps alone, run for the exception that they may throw. */
    PathSegment prefix(int steps) {
        PathSegment prefix = new PathSegment(root, cursor);
        prefix.target = target;
        prefix.moves.addAll(moves.subList(0, steps));
        int later = moves.stream().skip(steps).mapToInt(Move::operandsBefore).sum();
        prefix.operands.addAll(operands.subList(0, operands.size() - later));
        return prefix;
    }

    /** Equal for segments that do the same. */
    String name() {
        return moves.stream()
                .map(move -> move.operandsBefore + ":" + describe(move.instruction))
                .collect(Collectors.joining(" ", "path ", pinsResult ? " pin" : " " + result));
    }

    /** As the user would write it, such as {@code Cell.log.add}. */
    String title() {
        StringBuilder title = new StringBuilder();
        for (Move move : moves) {
            if (move.instruction instanceof FieldInsnNode field
                    && !title.toString().endsWith("." + field.name)) {
                title.append(title.isEmpty() ? BytecodeResolver.shortName(field.owner) : "")
                        .append('.')
                        .append(field.name);
            } else if (move.instruction instanceof MethodInsnNode call && !call.owner.startsWith("jp/gen/")) {
                title.append(title.isEmpty() ? BytecodeResolver.shortName(call.owner) : "")
                        .append('.')
                        .append(call.name);
            }
        }
        return title.isEmpty() ? "An array access" : title.toString();
    }

    private static String describe(AbstractInsnNode instruction) {
        String detail = "";
        if (instruction instanceof FieldInsnNode field) {
            detail = field.owner + "." + field.name + ":" + field.desc;
        } else if (instruction instanceof MethodInsnNode call) {
            detail = call.owner + "." + call.name + call.desc;
        } else if (instruction instanceof TypeInsnNode type) {
            detail = type.desc;
        } else if (instruction instanceof InvokeDynamicInsnNode concat) {
            detail = concat.desc + List.of(concat.bsmArgs);
        }
        return instruction.getOpcode() + "=" + detail;
    }
}
