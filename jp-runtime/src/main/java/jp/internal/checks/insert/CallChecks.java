package jp.internal.checks.insert;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;

import java.util.ArrayList;
import java.util.List;
import jp.internal.checks.ForeignHooks;
import jp.internal.checks.insert.ForeignCalls.ArrayUse;
import jp.internal.checks.insert.ForeignCalls.Extent;
import jp.internal.checks.insert.ForeignCalls.Use;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts checks around the calls of one method that give arrays to foreign code. Each call stays in its place. */
final class CallChecks {
    private final MethodNode method;
    private final ArrayOperands arrays;
    private final ProgramMembers members;
    private final HookCalls hooks;
    private final boolean onlyNode;

    /** The variable for pending writes. Those for a call's operands follow. */
    private final int pending;

    CallChecks(MethodNode method, ArrayOperands arrays, ProgramMembers members, HookCalls hooks, boolean onlyNode) {
        this.method = method;
        this.arrays = arrays;
        this.members = members;
        this.hooks = hooks;
        this.onlyNode = onlyNode;
        this.pending = method.maxLocals;
    }

    /** Whether the instruction is a call that may need checks. */
    static boolean concerns(AbstractInsnNode instruction, ProgramMembers members) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return !usesOf(site).isEmpty();
        }
        return instruction instanceof MethodInsnNode call
                && (ForeignCalls.exposesArray(call)
                        || !ForeignCalls.of(call, members).isEmpty());
    }

    /** A call site of another language can be linked to any method. */
    private static List<ArrayUse> usesOf(InvokeDynamicInsnNode site) {
        List<ArrayUse> uses = new ArrayList<>();
        if (!LoaderClasses.isJdk(site.bsm.getOwner()) && !site.bsm.getOwner().startsWith("jp/")) {
            Type[] operands = Type.getArgumentTypes(site.desc);
            for (int i = 0; i < operands.length; i++) {
                if (ArrayOperands.mayBeArray(operands[i])) {
                    uses.add(new ArrayUse(i, Use.KEEP_DEEP, Extent.WHOLE));
                }
            }
        }
        return uses;
    }

    void insert(AbstractInsnNode instruction) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
            insert(site, Type.getArgumentTypes(site.desc), usesOf(site));
        } else if (instruction instanceof MethodInsnNode call) {
            if (ForeignCalls.exposesArray(call) && !onlyNode) {
                method.instructions.insert(call, hooks.to(ForeignHooks.class, Use.KEEP.hook));
                method.instructions.insert(call, new InsnNode(DUP));
            }
            insert(call, ForeignCalls.operandsOf(call), ForeignCalls.of(call, members));
        }
    }

    private void insert(AbstractInsnNode call, Type[] operands, List<ArrayUse> uses) {
        List<ArrayUse> needed = new ArrayList<>();
        boolean writes = false;
        for (ArrayUse use : uses) {
            if (isNeeded(use, operands[use.operand()], arrays.isFresh(call, operands.length - 1 - use.operand()))) {
                needed.add(use);
                writes |= use.use() == Use.WRITE;
            }
        }
        if (needed.isEmpty()) {
            return;
        }
        WriteFinisher finisher =
                writes && !onlyNode && !mayPrecedeSuperCall(call) ? WriteFinisher.around(call, method, hooks) : null;
        // A receiver stays on the stack where it can, so that a NullPointerException still says where it came from.
        int first = takesReceiver(needed.get(0).use()) ? 1 : needed.get(0).operand();
        InsnList code = new InsnList();
        for (int i = operands.length - 1; i >= first; i--) {
            code.add(new VarInsnNode(operands[i].getOpcode(ISTORE), variableOf(i)));
        }
        LabelNode start = new LabelNode();
        if (finisher != null) {
            code.add(new InsnNode(ACONST_NULL));
            code.add(new VarInsnNode(ASTORE, pending));
            code.add(start);
        }
        for (ArrayUse use : needed) {
            check(code, call, use, operands.length, finisher != null);
        }
        for (int i = first; i < operands.length; i++) {
            code.add(new VarInsnNode(operands[i].getOpcode(ILOAD), variableOf(i)));
        }
        method.instructions.insertBefore(call, code);
        if (finisher != null) {
            LabelNode end = new LabelNode();
            method.instructions.insert(call, end);
            method.instructions.insert(end, finisher.finish(pending));
            finisher.protect(start, end, pending, CheckInserter.hasFrames(members.host));
        }
    }

    private static boolean takesReceiver(Use use) {
        return use == Use.REFLECTIVE || use == Use.DISPATCHED;
    }

    private boolean isNeeded(ArrayUse use, Type type, boolean fresh) {
        boolean deep = use.use() == Use.READ_DEEP || use.use() == Use.KEEP_DEEP || takesReceiver(use.use());
        if (onlyNode) {
            // All that can go wrong there is that a value is stored which cannot be shared.
            boolean stores = use.use() != Use.READ && use.use() != Use.READ_DEEP && use.use() != Use.ATOMIC;
            return stores && type.getDescriptor().length() > 2 && (deep || !fresh);
        }
        // Code that keeps a new primitive array may hand it back, as a buffer does.
        return deep || !fresh || (use.use() == Use.KEEP && type.getDescriptor().length() == 2);
    }

    /** A handler there would need a frame that says so. */
    private boolean mayPrecedeSuperCall(AbstractInsnNode call) {
        if (!method.name.equals("<init>")) {
            return false;
        }
        int unconstructed = 1;
        for (AbstractInsnNode next = method.instructions.getFirst(); !next.equals(call); next = next.getNext()) {
            if (next.getOpcode() == NEW) {
                unconstructed++;
            } else if (next instanceof MethodInsnNode other && other.name.equals("<init>") && --unconstructed == 0) {
                return false;
            }
        }
        return true;
    }

    private void check(InsnList code, AbstractInsnNode call, ArrayUse use, int operandCount, boolean finishes) {
        Use how = use.use() == Use.WRITE && !finishes ? Use.UNCHECKED : use.use();
        if (how == Use.WRITE) {
            code.add(new VarInsnNode(ALOAD, pending));
        } else if (takesReceiver(how)) {
            code.add(new InsnNode(DUP));
        }
        code.add(new VarInsnNode(ALOAD, variableOf(use.operand())));
        if (how == Use.READ || how == Use.WRITE) {
            pushRange(code, use, operandCount);
        } else if (how == Use.DISPATCHED && call instanceof MethodInsnNode named) {
            code.add(new LdcInsnNode(named.name.concat(named.desc)));
        }
        code.add(hooks.to(ForeignHooks.class, how.hook));
        if (how == Use.WRITE) {
            code.add(new VarInsnNode(ASTORE, pending));
        }
    }

    private void pushRange(InsnList code, ArrayUse use, int operandCount) {
        int next = use.operand() + 1;
        Extent extent = use.extent();
        boolean fromStart = extent == Extent.WHOLE || extent == Extent.LENGTH;
        code.add(fromStart ? new InsnNode(ICONST_0) : loadInt(next));
        code.add(
                switch (extent) {
                    case WHOLE -> new LdcInsnNode(Integer.MAX_VALUE);
                    case LENGTH -> loadInt(next);
                    case FROM_TO, OFFSET_LENGTH -> loadInt(next + 1);
                    case COPY -> loadInt(operandCount - 1);
                    case INDEX -> new LdcInsnNode(1);
                    case VIEW_INDEX -> new LdcInsnNode(Long.BYTES);
                });
        if (!fromStart && extent != Extent.FROM_TO) {
            code.add(loadInt(next));
            code.add(new InsnNode(IADD));
        }
    }

    private VarInsnNode loadInt(int operand) {
        return new VarInsnNode(ILOAD, variableOf(operand));
    }

    /** Each operand has room for a {@code long}. */
    private int variableOf(int operand) {
        return pending + 1 + 2 * operand;
    }
}
