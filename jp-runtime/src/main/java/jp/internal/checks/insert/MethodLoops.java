package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The loops of one method whose checks can come before them. All methods of a class are planned before any is changed. */
final class MethodLoops {
    private final MethodNode method;
    private final List<CodeLoop> loops;
    private final int firstFreeSlot;

    /** The outermost first, so that each is copied before its inner loops have grown. */
    private final List<LoopPlan> plans = new ArrayList<>();

    MethodLoops(MethodNode method, ArrayOperands arrays, ProgramMembers members) throws AnalyzerException {
        this.method = method;
        this.loops = CodeLoop.allOf(method.instructions);
        this.firstFreeSlot = method.maxLocals;
        Set<AbstractInsnNode> indirect = new HashSet<>();
        for (int i = loops.size() - 1; i >= 0; i--) {
            CodeLoop loop = loops.get(i);
            FrameNode entry = entryOf(loop);
            if (entry == null) {
                continue;
            }
            LoopEffects effects = new LoopEffects(members);
            SymbolicExecution execution = SymbolicExecution.of(method, loop, loops, entry, effects);
            if (!effects.maySynchronize) {
                LoopPlan plan = new LoopPlan(loop, effects, execution, firstFreeSlot + loop.depth(), indirect);
                if (plan.make(arrays)) {
                    plans.add(0, plan);
                }
            }
        }
    }

    /** Gives null for a loop that cannot simply be copied. */
    private @Nullable FrameNode entryOf(CodeLoop loop) {
        FrameNode entry = StackMaps.at(loop.header);
        if (entry == null || !entry.stack.isEmpty() || loop.last.getOpcode() != Opcodes.GOTO || !hasAccess(loop)) {
            return null;
        }
        for (Object type : entry.local) {
            if (type instanceof LabelNode || type.equals(Opcodes.UNINITIALIZED_THIS)) {
                return null;
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            for (LabelNode label : List.of(block.start, block.end, block.handler)) {
                if (!label.equals(loop.header) && loop.contains(method.instructions.indexOf(label))) {
                    return null;
                }
            }
        }
        // A frame names a new object by its label, which would no longer be at the instruction.
        return entry.getNext().getOpcode() == Opcodes.NEW ? null : entry;
    }

    private static boolean hasAccess(CodeLoop loop) {
        for (AbstractInsnNode next = loop.header; !next.equals(loop.last); next = next.getNext()) {
            if (ArrayOperands.isAccess(next)) {
                return true;
            }
        }
        return false;
    }

    void rewrite(ArrayOperands arrays, HookCalls hooks) {
        int freeSlot = firstFreeSlot;
        for (LoopPlan plan : plans) {
            freeSlot = Math.max(freeSlot, firstFreeSlot + plan.loop.depth() + 1);
        }
        for (LoopPlan plan : plans) {
            new LoopVersioning(method, plan, hooks, firstFreeSlot + plan.loop.depth(), freeSlot).rewrite(arrays);
        }
    }
}
