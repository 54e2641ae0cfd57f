package jp.internal.checks.insert;

import static jp.internal.checks.insert.SymbolicValue.INT;
import static jp.internal.checks.insert.SymbolicValue.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.internal.checks.insert.SymbolicValue.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Runs through a loop once, in the order of its code, with expressions for values. That is enough, since each loop's header replaces
 * the variables that the loop assigns by {@link Induction}s.
 */
final class SymbolicExecution {
    /** A variable of type {@code int} that a loop assigns. */
    static final class Induction {
        final CodeLoop loop;
        final int slot;
        final SymbolicValue first;

        /** Its value for the next iteration. */
        @Nullable
        SymbolicValue next;

        Induction(CodeLoop loop, int slot, SymbolicValue first) {
            this.loop = loop;
            this.slot = slot;
            this.first = first;
        }
    }

    /** A loop ends if this jump's comparison of the two holds. */
    record ExitTest(int opcode, SymbolicValue left, SymbolicValue right) {}

    /** @param loop the innermost one around the instruction */
    record ArrayAccess(AbstractInsnNode instruction, SymbolicValue array, SymbolicValue index, CodeLoop loop) {}

    final List<ArrayAccess> accesses = new ArrayList<>();
    final Map<CodeLoop, ExitTest> tests = new HashMap<>();

    private final LoopEffects effects;
    private final SymbolicInterpreter interpreter;
    private final Map<LabelNode, CodeLoop> loops = new HashMap<>();
    private final Map<LabelNode, List<Induction>> inductions = new HashMap<>();
    private final Map<LabelNode, Frame<SymbolicValue>> arrivals = new HashMap<>();
    private @Nullable SymbolicValue result;

    private SymbolicExecution(List<CodeLoop> all, LoopEffects effects) {
        this.effects = effects;
        this.interpreter = new SymbolicInterpreter(effects);
        for (CodeLoop loop : all) {
            loops.put(loop.header, loop);
        }
    }

    /** @param entry the types of the variables at the loop's header */
    static SymbolicExecution of(
            MethodNode method, CodeLoop loop, List<CodeLoop> all, FrameNode entry, LoopEffects effects)
            throws AnalyzerException {
        Frame<SymbolicValue> frame = unknownFrame(method);
        List<Object> types = StackMaps.slots(entry);
        for (int slot = 0; slot < types.size(); slot++) {
            Object type = types.get(slot).equals(Opcodes.INTEGER) ? INT : types.get(slot);
            if (type instanceof String name) {
                frame.setLocal(slot, SymbolicValue.of(Kind.LOCAL, name, slot));
            }
        }
        SymbolicExecution execution = new SymbolicExecution(all, effects);
        execution.run(loop.header, loop.last, frame);
        return execution;
    }

    /** What a method returns. It has the checks of its own accesses. */
    static SymbolicValue resultOf(MethodNode method, List<SymbolicValue> operands, LoopEffects effects)
            throws AnalyzerException {
        Frame<SymbolicValue> frame = unknownFrame(method);
        int slot = 0;
        for (SymbolicValue operand : operands) {
            frame.setLocal(slot, operand);
            slot += operand.getSize();
        }
        SymbolicExecution execution = new SymbolicExecution(CodeLoop.allOf(method.instructions), effects);
        execution.run(method.instructions.getFirst(), method.instructions.getLast(), frame);
        // An induction of the callee's has no meaning in the caller.
        boolean known =
                execution.loops.isEmpty() && Type.getReturnType(method.desc).getSize() == 1;
        return known && execution.result != null ? execution.result : UNKNOWN;
    }

    private static Frame<SymbolicValue> unknownFrame(MethodNode method) {
        Frame<SymbolicValue> frame = new Frame<>(method.maxLocals, method.maxStack);
        for (int slot = 0; slot < method.maxLocals; slot++) {
            frame.setLocal(slot, UNKNOWN);
        }
        return frame;
    }

    private void run(AbstractInsnNode first, AbstractInsnNode last, Frame<SymbolicValue> entry)
            throws AnalyzerException {
        Frame<SymbolicValue> frame = entry;
        CodeLoop loop = null;
        for (AbstractInsnNode next = first; !effects.maySynchronize; next = next.getNext()) {
            if (next instanceof LabelNode label) {
                frame = merge(frame, arrivals.get(label));
                CodeLoop entered = loops.get(label);
                if (entered != null) {
                    enter(entered, frame);
                    loop = entered;
                }
            } else if (frame != null && next.getOpcode() >= 0) {
                frame = execute(next, frame, loop);
            }
            if (next.equals(last)) {
                return;
            }
            while (loop != null && next.equals(loop.last)) {
                loop = loop.outer;
            }
        }
    }

    private @Nullable Frame<SymbolicValue> merge(
            @Nullable Frame<SymbolicValue> one, @Nullable Frame<SymbolicValue> other) throws AnalyzerException {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        one.merge(other, interpreter);
        return one;
    }

    private void enter(CodeLoop loop, @Nullable Frame<SymbolicValue> frame) {
        if (frame == null || frame.getStackSize() > 0 || loop.hasSideEntry) {
            effects.maySynchronize = true;
            return;
        }
        List<Induction> variables = new ArrayList<>();
        for (int slot = loop.assigned.nextSetBit(0); slot >= 0; slot = loop.assigned.nextSetBit(slot + 1)) {
            SymbolicValue before = frame.getLocal(slot);
            frame.setLocal(slot, UNKNOWN);
            if (before.isInt() && !loop.assignedOther.get(slot)) {
                Induction variable = new Induction(loop, slot, before);
                variables.add(variable);
                frame.setLocal(slot, SymbolicValue.of(Kind.AT_HEADER, INT, variable));
            }
        }
        inductions.put(loop.header, variables);
    }

    /** Gives null if the next instruction is reached only by jumps. */
    private @Nullable Frame<SymbolicValue> execute(
            AbstractInsnNode instruction, Frame<SymbolicValue> frame, @Nullable CodeLoop loop)
            throws AnalyzerException {
        int opcode = instruction.getOpcode();
        effects.note(instruction);
        if (loop != null && ArrayOperands.isAccess(instruction)) {
            int depth = ArrayOperands.isStore(instruction) ? 1 : 0;
            accesses.add(new ArrayAccess(instruction, top(frame, depth + 1), top(frame, depth), loop));
        } else if (loop != null && instruction.equals(loop.test)) {
            noteTest(loop, opcode, frame);
        } else if (opcode == Opcodes.IRETURN || opcode == Opcodes.ARETURN) {
            result = result == null ? top(frame, 0) : SymbolicValue.either(result, top(frame, 0));
        }
        frame.execute(instruction, interpreter);
        List<LabelNode> targets = CodeLoop.targetsOf(instruction);
        for (LabelNode target : targets) {
            jump(target, frame);
        }
        if (loop != null && instruction.equals(loop.test)) {
            enterBody(loop, frame);
        }
        boolean jumps = !targets.isEmpty() && (opcode == Opcodes.GOTO || !(instruction instanceof JumpInsnNode));
        return jumps || opcode == Opcodes.ATHROW || CodeLoop.isReturn(instruction) ? null : frame;
    }

    private static SymbolicValue top(Frame<SymbolicValue> frame, int depth) {
        return frame.getStack(frame.getStackSize() - 1 - depth);
    }

    private void noteTest(CodeLoop loop, int opcode, Frame<SymbolicValue> frame) {
        if (opcode >= Opcodes.IFLT && opcode <= Opcodes.IFLE) {
            tests.put(loop, new ExitTest(opcode - Opcodes.IFLT + Opcodes.IF_ICMPLT, top(frame, 0), SymbolicValue.ZERO));
        } else if (opcode >= Opcodes.IF_ICMPLT && opcode <= Opcodes.IF_ICMPLE) {
            tests.put(loop, new ExitTest(opcode, top(frame, 1), top(frame, 0)));
        }
    }

    private void enterBody(CodeLoop loop, Frame<SymbolicValue> frame) {
        for (Induction variable : inductions.getOrDefault(loop.header, List.of())) {
            SymbolicValue value = frame.getLocal(variable.slot);
            if (value.base().equals(SymbolicValue.of(Kind.AT_HEADER, INT, variable))) {
                SymbolicValue inBody = SymbolicValue.of(Kind.IN_BODY, INT, variable);
                frame.setLocal(variable.slot, SymbolicValue.sum(inBody, SymbolicValue.constant(value.offset())));
            }
        }
    }

    private void jump(LabelNode target, Frame<SymbolicValue> frame) throws AnalyzerException {
        List<Induction> variables = inductions.get(target);
        if (variables == null) {
            arrivals.put(target, merge(new Frame<>(frame), arrivals.get(target)));
            return;
        }
        for (Induction variable : variables) {
            SymbolicValue value = frame.getLocal(variable.slot);
            variable.next = variable.next == null ? value : SymbolicValue.either(variable.next, value);
        }
    }
}
