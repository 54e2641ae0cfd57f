package jp.compiler.internal.weave.paths;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import org.jspecify.annotations.Nullable;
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
public final class CursorRelease {
    private CursorRelease() {}

    /** Must come before the method's instructions are replaced. */
    public static void addHandlers(MethodNode method, StackFlow flow, List<PathSegment> segments) {
        Map<AbstractInsnNode, AbstractInsnNode> ends = new HashMap<>();
        for (PathSegment segment : segments) {
            segment.removed.forEach(step -> ends.putIfAbsent(step, segment.removed.get(segment.removed.size() - 1)));
        }
        Map<AbstractInsnNode, AbstractInsnNode> lastUses = new HashMap<>();
        for (Step step : flow.steps) {
            for (int position = 0; position < step.operandCount(); position++) {
                RoleValue cursor = RoleValue.ofOperand(step, position, RoleValue.Kind.CURSOR);
                if (cursor != null) {
                    lastUses.put(
                            Objects.requireNonNull(cursor.origin),
                            ends.getOrDefault(step.instruction(), step.instruction()));
                }
            }
        }
        // For each variable, the last use of the cursor that it holds, or null once it is free again.
        List<@Nullable AbstractInsnNode> held = new ArrayList<>();
        for (Step step : flow.steps) {
            AbstractInsnNode lastUse = lastUses.get(step.instruction());
            if (lastUse != null) {
                if (!held.contains(null)) {
                    held.add(null);
                }
                int free = held.indexOf(null);
                held.set(free, lastUse);
                addHandler(method, step.instruction(), lastUse, method.maxLocals + free);
            }
            Collections.replaceAll(held, step.instruction(), null);
        }
        method.maxLocals += held.size();
    }

    private static void addHandler(MethodNode method, AbstractInsnNode pin, AbstractInsnNode lastUse, int cursor) {
        InsnList code = method.instructions;
        LabelNode handler = new LabelNode();
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        code.insert(lastUse, end);
        code.insert(
                pin,
                MethodNodes.list(
                        new InsnNode(Opcodes.DUP),
                        new VarInsnNode(Opcodes.ASTORE, cursor),
                        new JumpInsnNode(Opcodes.GOTO, start),
                        handler,
                        new VarInsnNode(Opcodes.ALOAD, cursor),
                        Abi.CURSORS.call("release"),
                        new InsnNode(Opcodes.ATHROW),
                        start));
        // The JVM takes the first range that fits, so this one goes behind those that start inside it.
        Set<AbstractInsnNode> inside = new HashSet<>();
        for (AbstractInsnNode node = start; node != end; node = node.getNext()) {
            inside.add(node);
        }
        int place = 0;
        for (int i = 0; i < method.tryCatchBlocks.size(); i++) {
            if (inside.contains(method.tryCatchBlocks.get(i).start)) {
                place = i + 1;
            }
        }
        method.tryCatchBlocks.add(place, new TryCatchBlockNode(start, end, handler, null));
    }
}
