package jp.compiler.internal.weave.monitors;

import java.util.HashMap;
import java.util.Map;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.weave.scope.RoleValue;
import jp.compiler.internal.weave.scope.RoleValue.Kind;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Sends one method's uses of monitors through {@code jp.gen.Monitors}, apart from those of own code's {@code this}. A block
 * keeps javac's instructions, so that the JIT can still pair them, but locks what the runtime gives it.
 */
public final class MonitorWeaver {
    private static final Map<String, String> OF_OBJECT = Map.of(
            "wait()V", "await",
            "wait(J)V", "awaitMillis",
            "wait(JI)V", "awaitNanos",
            "notify()V", "wake",
            "notifyAll()V", "wakeAll");

    private final MethodNode method;
    private final InsnList code;
    private final Map<AbstractInsnNode, MethodInsnNode> originals = new HashMap<>();

    /** The variable with a block's token, by the one in which javac keeps its monitor. */
    private final Map<Integer, Integer> tokens = new HashMap<>();

    /** Replaces the calls, which must come before the method is analysed, because a path can end in one. */
    public MonitorWeaver(MethodNode method) {
        this.method = method;
        this.code = method.instructions;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                String name = replacementOf(call.owner, call.name, call.desc, call.getOpcode() == Opcodes.INVOKESTATIC);
                if (name != null) {
                    MethodInsnNode replacement = Abi.MONITORS.call(name);
                    originals.put(replacement, call);
                    code.set(call, replacement);
                }
            }
        }
    }

    /** The method of {@code Monitors} that takes a method's place, if any does. */
    public static @Nullable String replacementOf(String owner, String name, String descriptor, boolean isStatic) {
        if (isStatic) {
            boolean ofThread = owner.equals("java/lang/Thread") || owner.equals("jp/lang/RemoteThread");
            return ofThread && name.equals("holdsLock") ? name : null;
        }
        return owner.equals("java/util/concurrent/TimeUnit") && name.equals("timedWait")
                ? name
                : OF_OBJECT.get(name + descriptor);
    }

    /** Whether this call's first argument is a monitor. */
    public static boolean takesMonitorFirst(MethodInsnNode call) {
        return Abi.MONITORS.declares(call) && !call.name.equals("timedWait");
    }

    /** Whether javac's {@code synchronized} starts here: it keeps the monitor in a variable, and then enters it. */
    public static boolean startsBlock(StackFlow flow, Step step) {
        Step next = flow.next(step);
        return step.opcode() == Opcodes.DUP
                && next.opcode() == Opcodes.ASTORE
                && flow.next(next).opcode() == Opcodes.MONITORENTER;
    }

    /** Weaves a step if it uses a monitor. Returns that monitor if it is the code's own. */
    public @Nullable RoleValue visit(StackFlow flow, Step step) {
        AbstractInsnNode instruction = step.instruction();
        MethodInsnNode original = originals.get(instruction);
        if (original == null && !startsBlock(flow, step) && step.opcode() != Opcodes.MONITOREXIT) {
            return null;
        }
        RoleValue self = RoleValue.ofOperand(step, 0, Kind.SELF);
        if (original != null) {
            if (self != null) {
                code.set(instruction, original);
            }
        } else if (self == null && step.opcode() == Opcodes.DUP) {
            enter(instruction, tokenOf(flow.next(step)));
        } else if (self == null) {
            exit(instruction, tokenOf(flow.previous(step)));
        }
        return self;
    }

    private int tokenOf(Step accessToMonitor) {
        return tokens.computeIfAbsent(((VarInsnNode) accessToMonitor.instruction()).var, unused -> method.maxLocals++);
    }

    private void enter(AbstractInsnNode start, int token) {
        code.insertBefore(
                start,
                MethodNodes.list(
                        Abi.MONITORS.call("enter"),
                        new InsnNode(Opcodes.DUP),
                        new VarInsnNode(Opcodes.ASTORE, token),
                        Abi.MONITORS.call("lockOf")));
    }

    /** The call must lie outside the block's handler, which covers itself, and would exit the monitor again. */
    private void exit(AbstractInsnNode monitorExit, int token) {
        LabelNode end = new LabelNode();
        for (AbstractInsnNode next = monitorExit.getNext(); next.getOpcode() < 0; next = next.getNext()) {
            for (TryCatchBlockNode block : method.tryCatchBlocks) {
                if (block.end == next) {
                    block.end = end;
                }
            }
        }
        code.insert(
                monitorExit, MethodNodes.list(end, new VarInsnNode(Opcodes.ALOAD, token), Abi.MONITORS.call("exit")));
    }
}
