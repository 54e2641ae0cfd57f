package jp.internal.checks.insert;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.internal.checks.LoopHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Gives one loop a second version without checks. The new code goes between the loop's header and its first instruction:
 *
 * <pre>
 * header:   iterations = 0
 * retry:    the preheader, which may jump to checked
 * fast:     a copy of the loop, whose exits finish its writes
 * again:    if (retries(++iterations)) goto retry
 * checked:  the loop itself, which jumps back to again
 * </pre>
 */
final class LoopVersioning {
    private final MethodNode method;
    private final LoopPlan plan;
    private final HookCalls hooks;
    private final FrameNode entry;
    private final int iterations;
    private final int pending;
    private final Preheader preheader;
    private final LabelNode checked = new LabelNode();
    private final InsnList code = new InsnList();

    /** The loop's code after its header's label, line and frame. */
    private final List<AbstractInsnNode> body = new ArrayList<>();

    private final Map<LabelNode, LabelNode> copies = new HashMap<>();

    /** From where the loop leaves to, to where its copy does. */
    private final Map<LabelNode, LabelNode> exits = new LinkedHashMap<>();

    /** @param iterations a variable that no loop around this one has. Those from {@code freeSlot} on serve only the copy. */
    LoopVersioning(MethodNode method, LoopPlan plan, HookCalls hooks, int iterations, int freeSlot) {
        this.method = method;
        this.plan = plan;
        this.hooks = hooks;
        this.entry = Objects.requireNonNull(StackMaps.at(plan.loop.header));
        this.iterations = iterations;
        this.pending = freeSlot;
        this.preheader = new Preheader(plan, hooks, checked, freeSlot + 1);
        for (AbstractInsnNode next = entry; !next.equals(plan.loop.last); ) {
            next = next.getNext();
            body.add(next);
        }
    }

    void rewrite(ArrayOperands arrays) {
        WriteFinisher finisher = WriteFinisher.around(entry, method, hooks);
        if (finisher == null) {
            return;
        }
        LabelNode retry = new LabelNode();
        code.add(new InsnNode(ICONST_0));
        code.add(new VarInsnNode(ISTORE, iterations));
        place(retry, counting(StackMaps.copy(entry)));
        code.add(preheader.reads());
        code.add(new InsnNode(ACONST_NULL));
        code.add(new VarInsnNode(ASTORE, pending));
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        code.add(start);
        InsnList writes = preheader.writes(pending);
        boolean hasWrites = writes.size() > 0;
        code.add(writes);
        addCopy(arrays, hasWrites ? finisher : null);
        code.add(end);
        copyVariableNames(end);
        for (Map.Entry<LabelNode, LabelNode> exit : exits.entrySet()) {
            FrameNode target = StackMaps.copy(Objects.requireNonNull(StackMaps.at(exit.getKey())));
            place(exit.getValue(), StackMaps.declare(target, pending, StackMaps.OBJECT));
            code.add(finisher.finish(pending));
            code.add(new JumpInsnNode(GOTO, exit.getKey()));
        }
        addRetry(retry);
        method.instructions.insert(entry, code);
        if (hasWrites) {
            finisher.protect(start, end, pending, true);
        }
        method.maxLocals = Math.max(method.maxLocals, preheader.freeSlot());
    }

    /** Adds a label that has the header's line. */
    private void place(LabelNode label, FrameNode frame) {
        code.add(label);
        for (AbstractInsnNode earlier = entry; earlier != null; earlier = earlier.getPrevious()) {
            if (earlier instanceof LineNumberNode line) {
                code.add(new LineNumberNode(line.line, label));
                break;
            }
        }
        code.add(frame);
    }

    private FrameNode counting(FrameNode frame) {
        return StackMaps.declare(frame, iterations, INTEGER);
    }

    private FrameNode inCopy(FrameNode frame) {
        for (SymbolicValue row : plan.rowLoads.values()) {
            StackMaps.declare(frame, preheader.slotOf(row), preheader.typeOf(row));
        }
        return StackMaps.declare(frame, pending, StackMaps.OBJECT);
    }

    private void addCopy(ArrayOperands arrays, @Nullable WriteFinisher finisher) {
        LabelNode fast = new LabelNode();
        copies.put(plan.loop.header, fast);
        for (AbstractInsnNode node : body) {
            if (node instanceof LabelNode label) {
                copies.put(label, new LabelNode());
            }
        }
        Map<LabelNode, LabelNode> targets = new HashMap<>(copies);
        place(fast, inCopy(StackMaps.copy(entry)));
        for (AbstractInsnNode node : body) {
            for (LabelNode target : CodeLoop.targetsOf(node)) {
                if (targets.putIfAbsent(target, finisher == null ? target : new LabelNode()) == null
                        && finisher != null) {
                    exits.put(target, targets.get(target));
                }
            }
            if (finisher != null && CodeLoop.isReturn(node)) {
                code.add(finisher.finish(pending));
            }
            AbstractInsnNode copy = node.clone(targets);
            if (copy instanceof FrameNode frame) {
                inCopy(frame);
            } else if (!plan.covered.contains(node)) {
                arrays.addCopy(node, copy);
            }
            add(copy, plan.rowLoads.get(node));
        }
    }

    /** The Java array may lack its rows, so those that the preheader found take their place. */
    private void add(AbstractInsnNode copy, @Nullable SymbolicValue row) {
        if (row == null) {
            code.add(copy);
        } else if (plan.rowSets.containsKey(row)) {
            code.add(new InsnNode(SWAP));
            code.add(new InsnNode(POP));
            code.add(new VarInsnNode(ALOAD, preheader.slotOf(row)));
            code.add(new InsnNode(SWAP));
            code.add(copy);
        } else {
            code.add(new InsnNode(POP2));
            code.add(new VarInsnNode(ALOAD, preheader.slotOf(row)));
        }
    }

    /** Debuggers and the messages of null pointers use them. Variables that begin before the loop cover its copy already. */
    private void copyVariableNames(LabelNode end) {
        for (LocalVariableNode variable : List.copyOf(method.localVariables)) {
            LabelNode start = copies.get(variable.start);
            if (start != null && !variable.start.equals(plan.loop.header)) {
                method.localVariables.add(new LocalVariableNode(
                        variable.name,
                        variable.desc,
                        variable.signature,
                        start,
                        copies.getOrDefault(variable.end, end),
                        variable.index));
            }
        }
    }

    private void addRetry(LabelNode retry) {
        LabelNode again = new LabelNode();
        place(again, counting(StackMaps.copy(entry)));
        code.add(new IincInsnNode(iterations, 1));
        code.add(new VarInsnNode(ILOAD, iterations));
        code.add(hooks.to(LoopHooks.class, "retries"));
        code.add(new JumpInsnNode(IFNE, retry));
        place(checked, counting(StackMaps.copy(entry)));
        LabelNode header = plan.loop.header;
        for (AbstractInsnNode node : body) {
            if (node instanceof FrameNode frame) {
                counting(frame);
            } else if (node instanceof JumpInsnNode jump && jump.label.equals(header)) {
                jump.label = again;
            } else if (node instanceof TableSwitchInsnNode table) {
                Collections.replaceAll(table.labels, header, again);
                table.dflt = table.dflt.equals(header) ? again : table.dflt;
            } else if (node instanceof LookupSwitchInsnNode lookup) {
                Collections.replaceAll(lookup.labels, header, again);
                lookup.dflt = lookup.dflt.equals(header) ? again : lookup.dflt;
            }
        }
    }
}
