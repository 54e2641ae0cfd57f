package jp.compiler.internal.weave;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.compiler.internal.weave.Flow.Step;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Frees a cursor if an exception keeps its last step from doing so. It would keep a value, and its owner in place. */
final class CursorRelease {
    private CursorRelease() {}

    /** Must come before the method's instructions are replaced. */
    static void addHandlers(MethodNode method, Flow flow, List<Segment> segments) {
        Map<AbstractInsnNode, AbstractInsnNode> lastUses = new LinkedHashMap<>();
        for (Step step : flow.steps) {
            for (int position = 0; position < step.operandCount(); position++) {
                Slot cursor = step.operand(position, Slot.Kind.CURSOR);
                if (cursor != null) {
                    lastUses.put(Objects.requireNonNull(cursor.origin), endOf(step, segments));
                }
            }
        }
        lastUses.forEach((pin, lastUse) -> addHandler(method, pin, lastUse));
    }

    private static AbstractInsnNode endOf(Step step, List<Segment> segments) {
        return segments.stream()
                .filter(segment -> segment.removed.contains(step.instruction()))
                .map(segment -> segment.removed.get(segment.removed.size() - 1))
                .findFirst()
                .orElse(step.instruction());
    }

    private static void addHandler(MethodNode method, AbstractInsnNode pin, AbstractInsnNode lastUse) {
        InsnList code = method.instructions;
        LabelNode handler = new LabelNode();
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        int cursor = method.maxLocals++;
        code.insert(lastUse, end);
        code.insert(
                pin,
                Methods.list(
                        new InsnNode(Opcodes.DUP),
                        new VarInsnNode(Opcodes.ASTORE, cursor),
                        new JumpInsnNode(Opcodes.GOTO, start),
                        handler,
                        new VarInsnNode(Opcodes.ALOAD, cursor),
                        Abi.CURSORS.call("release"),
                        new InsnNode(Opcodes.ATHROW),
                        start));
        // The JVM takes the first range that fits, so this one goes behind those that start inside it.
        int place = 0;
        for (int i = 0; i < method.tryCatchBlocks.size(); i++) {
            int at = code.indexOf(method.tryCatchBlocks.get(i).start);
            if (at > code.indexOf(start) && at < code.indexOf(end)) {
                place = i + 1;
            }
        }
        method.tryCatchBlocks.add(place, new TryCatchBlockNode(start, end, handler, null));
    }
}
