package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RuntimeClass;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicInterpreter;

/**
 * A copy of a stretch of code, for when its targets are on other nodes. The first version stays as it was, so local calls cost
 * what they did. The copy follows it directly, and so has the same handlers.
 */
final class AggregatedVersion {
    final InsnList code = new InsnList();

    private final MethodNode method;
    private final RuntimeClass runtime;
    private final AbstractInsnNode last;
    private final List<AbstractInsnNode> originals = new ArrayList<>();
    private final Map<LabelNode, LabelNode> labels = new HashMap<>();

    /** The variable that holds the runtime's state. */
    private final int state;

    private final LabelNode start = new LabelNode();

    AggregatedVersion(AnalysedMethod analysed, AbstractInsnNode first, AbstractInsnNode last) {
        this.method = analysed.method;
        this.runtime = analysed.runtime;
        this.last = last;
        this.state = method.maxLocals++;
        for (AbstractInsnNode node = first; node != last.getNext(); node = node.getNext()) {
            originals.add(node);
            if (node instanceof LabelNode label) {
                labels.put(label, new LabelNode());
            }
        }
        code.add(start);
    }

    LabelNode start() {
        return start;
    }

    /** The stretch as it was when this was made, with its labels and lines. */
    List<AbstractInsnNode> originals() {
        return originals;
    }

    /** Null for one outside the stretch. */
    @Nullable
    LabelNode labelFor(LabelNode original) {
        return labels.get(original);
    }

    /** @param exits where jumps that leave the stretch go instead */
    void copy(AbstractInsnNode original, Map<LabelNode, LabelNode> exits) {
        Map<LabelNode, LabelNode> known = labels;
        if (!ControlFlow.targetsOf(original).isEmpty()) {
            known = new HashMap<>(labels);
            known.putAll(exits);
        }
        code.add(original.clone(known));
    }

    void add(AbstractInsnNode... instructions) {
        code.add(MethodNodes.list(instructions));
    }

    void loadSite(List<AbstractInsnNode> site) {
        site.forEach(instruction -> copy(instruction, Map.of()));
    }

    void startLine(int line) {
        if (line > 0) {
            LabelNode label = new LabelNode();
            add(label, new LineNumberNode(line, label));
        }
    }

    void keepState() {
        add(new VarInsnNode(ASTORE, state));
    }

    void loadState() {
        add(new VarInsnNode(ALOAD, state));
    }

    /** Calls a method of the runtime with what is on the stack, the state, and then the numbers. */
    void call(String name, int... numbers) {
        loadState();
        for (int number : numbers) {
            add(new IntInsnNode(SIPUSH, number));
        }
        add(runtime.call(name));
    }

    /** Hands the runtime the value on top of the stack. */
    void give(Type type) {
        call("give" + suffixOf(type));
    }

    void give(Type type, int variable) {
        add(new VarInsnNode(type.getOpcode(ILOAD), variable));
        give(type);
    }

    void take(Type type) {
        call("take" + suffixOf(type));
        if (type.equals(BasicInterpreter.NULL_TYPE)) {
            add(new InsnNode(POP), new InsnNode(ACONST_NULL));
        } else if (JvmTypes.isReference(type)) {
            add(new TypeInsnNode(CHECKCAST, type.getInternalName()));
        }
    }

    private static String suffixOf(Type type) {
        return JvmTypes.valueSuffix(type.getSort() <= Type.INT ? Type.INT_TYPE : type);
    }

    /** Throws the message if this variable is null. */
    void require(int variable, String message) {
        add(new VarInsnNode(ALOAD, variable), new LdcInsnNode(message), runtime.call("require"));
    }

    /**
     * Puts the copy into the method.
     *
     * @param after where both versions go on, if the first one's last instruction can
     */
    void insert(LabelNode after) {
        startLine(MethodNodes.lineOf(last));
        // A line must start at an instruction.
        add(new InsnNode(NOP), after);
        if (ControlFlow.fallsThrough(last)) {
            code.insert(new JumpInsnNode(GOTO, after));
        }
        method.instructions.insert(last, code);
        if (method.localVariables != null) {
            List.copyOf(method.localVariables).forEach(this::extend);
        }
    }

    /** Gives a debugger the variables whose scope starts or ends within the stretch. */
    private void extend(LocalVariableNode variable) {
        LabelNode from = labels.get(variable.start);
        LabelNode to = labels.get(variable.end);
        if (from != null || to != null) {
            method.localVariables.add(new LocalVariableNode(
                    variable.name,
                    variable.desc,
                    variable.signature,
                    from != null ? from : start,
                    to != null ? to : variable.end,
                    variable.index));
            variable.end = to != null ? variable.end : start;
        }
    }
}
