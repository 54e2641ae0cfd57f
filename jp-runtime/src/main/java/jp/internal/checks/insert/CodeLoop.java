package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A loop as javac lays it out: the code from a label to the last jump back to it, or to a label within. */
final class CodeLoop {
    final LabelNode header;
    final AbstractInsnNode last;
    final @Nullable CodeLoop outer;
    final List<CodeLoop> inner = new ArrayList<>();

    /** The slots that it stores to, and those of them that get anything but an {@code int}. */
    final BitSet assigned = new BitSet();

    final BitSet assignedOther = new BitSet();

    /** Whether code from outside jumps past its header, as that of some other compilers does. */
    boolean hasSideEntry;

    /** The conditional jump that begins each iteration and leaves the loop, if there is one. */
    @Nullable
    JumpInsnNode test;

    /** Whether it can end by more than its test or an exception. */
    boolean endsEarly;

    /** Whether an iteration of the loop around it can skip it. */
    boolean isConditional;

    private final int from;
    private final int to;

    private CodeLoop(InsnList code, int from, int to, @Nullable CodeLoop outer) {
        this.header = (LabelNode) code.get(from);
        this.last = code.get(to);
        this.from = from;
        this.to = to;
        this.outer = outer;
    }

    /** In the order of their headers, so that each comes before those inside it. */
    static List<CodeLoop> allOf(InsnList code) {
        TreeMap<Integer, Integer> ends = new TreeMap<>();
        for (int at = 0; at < code.size(); at++) {
            for (LabelNode target : targetsOf(code.get(at))) {
                if (code.indexOf(target) < at) {
                    ends.put(code.indexOf(target), at);
                }
            }
        }
        List<CodeLoop> loops = new ArrayList<>();
        CodeLoop outer = null;
        for (Map.Entry<Integer, Integer> loop : ends.entrySet()) {
            int to = loop.getValue();
            for (Map.Entry<Integer, Integer> later : ends.tailMap(loop.getKey()).entrySet()) {
                to = later.getKey() < to ? Math.max(to, later.getValue()) : to;
            }
            while (outer != null && !outer.contains(loop.getKey())) {
                outer = outer.outer;
            }
            CodeLoop found = new CodeLoop(code, loop.getKey(), to, outer);
            if (outer != null) {
                outer.inner.add(found);
            }
            found.survey(code, ends);
            loops.add(found);
            outer = found;
        }
        return loops;
    }

    static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            return List.of(jump.label);
        }
        if (instruction instanceof TableSwitchInsnNode table) {
            return with(table.labels, table.dflt);
        }
        return instruction instanceof LookupSwitchInsnNode lookup ? with(lookup.labels, lookup.dflt) : List.of();
    }

    private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
        List<LabelNode> all = new ArrayList<>(cases);
        all.add(otherwise);
        return all;
    }

    static boolean isReturn(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
    }

    /** Takes a position in the code as it was when the loop was found. */
    boolean contains(int at) {
        return at >= from && at <= to;
    }

    int depth() {
        return outer == null ? 0 : outer.depth() + 1;
    }

    private void survey(InsnList code, Map<Integer, Integer> headers) {
        boolean straight = true;
        for (int at = 0; at < code.size(); at++) {
            AbstractInsnNode instruction = code.get(at);
            if (contains(at)) {
                noteAssignment(instruction);
                endsEarly |= isReturn(instruction);
                straight &= at == from || !headers.containsKey(at);
            }
            for (LabelNode label : targetsOf(instruction)) {
                int target = code.indexOf(label);
                if (!contains(at)) {
                    hasSideEntry |= contains(target) && target != from;
                    isConditional |= outer != null
                            && outer.contains(at)
                            && at < from
                            && (target > to || target == outer.from)
                            && !instruction.equals(outer.test);
                    continue;
                }
                if (!contains(target) && straight && instruction instanceof JumpInsnNode jump) {
                    test = jump;
                } else {
                    endsEarly |= !contains(target);
                }
                straight = false;
            }
        }
    }

    private void noteAssignment(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof IincInsnNode increment) {
            assigned.set(increment.var);
        } else if (opcode >= Opcodes.ISTORE && instruction instanceof VarInsnNode store) {
            int end = store.var + (opcode == Opcodes.LSTORE || opcode == Opcodes.DSTORE ? 2 : 1);
            assigned.set(store.var, end);
            if (opcode != Opcodes.ISTORE) {
                assignedOther.set(store.var, end);
            }
        }
    }
}
