package karmi.weaver.spi.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The control flow of a method's code, which must not have been edited since it was analysed. */
public final class ControlFlow {
    /** From the target of a jump backwards, to the last such jump. */
    public record Loop(LabelNode header, JumpInsnNode last) {}

    private ControlFlow() {}

    public static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
        }
        return targets;
    }

    public static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return !(opcode >= GOTO && opcode <= RETURN) && opcode != ATHROW;
    }

    /** Outer loops come before those inside them. */
    public static List<Loop> loopsOf(MethodNode method) {
        Map<LabelNode, @Nullable JumpInsnNode> latest = new LinkedHashMap<>();
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LabelNode label) {
                latest.put(label, null);
            } else if (node instanceof JumpInsnNode jump && latest.containsKey(jump.label)) {
                latest.put(jump.label, jump);
            }
        }
        List<Loop> loops = new ArrayList<>();
        latest.forEach((header, last) -> {
            if (last != null) {
                loops.add(new Loop(header, last));
            }
        });
        return loops;
    }

    /** The jumps backwards, apart from those of innermost loops that count up to a bound, which must end. */
    public static Set<AbstractInsnNode> openEnded(MethodNode method) {
        Set<AbstractInsnNode> seen = new HashSet<>();
        Set<AbstractInsnNode> back = new LinkedHashSet<>();
        for (AbstractInsnNode node : method.instructions) {
            seen.add(node);
            if (!Collections.disjoint(seen, targetsOf(node))) {
                back.add(node);
            }
        }
        Set<AbstractInsnNode> open = new LinkedHashSet<>(back);
        open.removeIf(node -> node instanceof JumpInsnNode jump && counts(jump, back));
        return open;
    }

    private static boolean counts(JumpInsnNode last, Set<AbstractInsnNode> back) {
        if (last.getOpcode() != GOTO
                || !(last.getPrevious() instanceof IincInsnNode step && step.incr == 1)
                || !(MethodNodes.next(last.label) instanceof VarInsnNode counter && counter.var == step.var)) {
            return false;
        }
        AbstractInsnNode node = MethodNodes.next(counter.getNext());
        while (node.getOpcode() <= ALOAD
                || List.of(ARRAYLENGTH, GETFIELD, GETSTATIC).contains(node.getOpcode())) {
            node = MethodNodes.next(node.getNext());
        }
        boolean bounded = node.getOpcode() == IF_ICMPGE;
        for (node = counter; bounded && node != step; node = node.getNext()) {
            bounded = !back.contains(node) && MethodNodes.variableWrittenBy(node) != step.var;
        }
        return bounded;
    }
}
