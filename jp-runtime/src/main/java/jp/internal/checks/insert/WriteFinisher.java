package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.List;
import jp.internal.checks.PendingWrite;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A {@code finally} block that finishes the pending writes of a loop or a call. Its handler goes at the method's end. */
final class WriteFinisher {
    private final MethodNode method;
    private final HookCalls hooks;
    private final List<TryCatchBlockNode> enclosing;
    private final FrameNode frame;

    private WriteFinisher(MethodNode method, HookCalls hooks, List<TryCatchBlockNode> enclosing, FrameNode frame) {
        this.method = method;
        this.hooks = hooks;
        this.enclosing = enclosing;
        this.frame = frame;
    }

    /**
     * The handler needs just the variables that the handlers around it need. Gives null if those disagree on a type, which code
     * from javac never does.
     */
    static @Nullable WriteFinisher around(AbstractInsnNode instruction, MethodNode method, HookCalls hooks) {
        InsnList code = method.instructions;
        List<TryCatchBlockNode> enclosing = new ArrayList<>();
        FrameNode frame = StackMaps.of(List.of(), List.of("java/lang/Throwable"));
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (code.indexOf(block.start) <= code.indexOf(instruction)
                    && code.indexOf(instruction) < code.indexOf(block.end)) {
                enclosing.add(block);
                FrameNode needed = StackMaps.at(block.handler);
                if (needed != null && !addVariables(needed, frame)) {
                    return null;
                }
            }
        }
        return new WriteFinisher(method, hooks, enclosing, frame);
    }

    private static boolean addVariables(FrameNode from, FrameNode to) {
        List<Object> needed = StackMaps.slots(from);
        List<Object> known = StackMaps.slots(to);
        for (int slot = 0; slot < needed.size(); slot++) {
            Object type = needed.get(slot);
            if (!type.equals(Opcodes.TOP)) {
                if (slot < known.size()
                        && !known.get(slot).equals(Opcodes.TOP)
                        && !known.get(slot).equals(type)) {
                    return false;
                }
                StackMaps.declare(to, slot, type);
            }
        }
        return true;
    }

    /** The code for a normal way out. */
    InsnList finish(int pending) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, pending));
        code.add(hooks.to(PendingWrite.class, "finish"));
        return code;
    }

    /** The code between the labels must have no handlers of its own. */
    void protect(LabelNode start, LabelNode end, int pending, boolean withFrame) {
        LabelNode handler = new LabelNode();
        LabelNode handlerEnd = new LabelNode();
        InsnList code = method.instructions;
        code.add(handler);
        if (withFrame) {
            code.add(StackMaps.declare(frame, pending, StackMaps.OBJECT));
        }
        code.add(finish(pending));
        code.add(new InsnNode(Opcodes.ATHROW));
        code.add(handlerEnd);
        method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
        for (TryCatchBlockNode block : enclosing) {
            method.tryCatchBlocks.add(new TryCatchBlockNode(handler, handlerEnd, block.handler, block.type));
        }
    }
}
