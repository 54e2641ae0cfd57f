package karmi.weaver.spi.bytecode;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which variables may still be read from each instruction on, by the code that follows or by a handler. */
public final class VariableLiveness {
    private final Map<AbstractInsnNode, BitSet> before = new HashMap<>();
    private final Map<AbstractInsnNode, List<AbstractInsnNode>> handlers = new HashMap<>();

    public VariableLiveness(MethodNode method, StackFlow flow) {
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            for (AbstractInsnNode node = block.start; node != block.end; node = node.getNext()) {
                handlers.computeIfAbsent(node, unused -> new ArrayList<>()).add(block.handler);
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = flow.steps.size() - 1; i >= 0; i--) {
                AbstractInsnNode instruction = flow.steps.get(i).instruction();
                BitSet live = after(instruction);
                if (instruction instanceof VarInsnNode variable) {
                    live.set(variable.var, instruction.getOpcode() <= Opcodes.ALOAD);
                } else if (instruction instanceof IincInsnNode increment) {
                    live.set(increment.var);
                }
                live.or(inHandlers(instruction));
                changed |= !live.equals(before.put(instruction, live));
            }
        }
    }

    public BitSet before(AbstractInsnNode instruction) {
        return before.getOrDefault(instruction, new BitSet());
    }

    public BitSet after(AbstractInsnNode instruction) {
        return at(successorsOf(instruction));
    }

    /** Where the code goes on if the instruction does not throw. */
    public static List<AbstractInsnNode> successorsOf(AbstractInsnNode instruction) {
        List<AbstractInsnNode> successors = new ArrayList<>(ControlFlow.targetsOf(instruction));
        if (ControlFlow.fallsThrough(instruction)) {
            successors.add(instruction.getNext());
        }
        return successors;
    }

    public List<AbstractInsnNode> handlersOf(AbstractInsnNode instruction) {
        return handlers.getOrDefault(instruction, List.of());
    }

    public BitSet inHandlers(AbstractInsnNode instruction) {
        return at(handlersOf(instruction));
    }

    private BitSet at(List<AbstractInsnNode> places) {
        BitSet live = new BitSet();
        places.forEach(place -> live.or(before(MethodNodes.next(place))));
        return live;
    }
}
