package jp.internal.checks.insert;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.internal.checks.Intervals;
import jp.internal.checks.LinkageHooks;
import jp.internal.checks.LoopHooks;
import jp.internal.checks.insert.LoopEffects.VirtualCall;
import jp.internal.checks.insert.LoopPlan.RangeCheck;
import jp.internal.checks.insert.LoopPlan.RowSet;
import jp.internal.checks.insert.SymbolicValue.Kind;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Writes the code that carries out a {@link LoopPlan}. That code throws none of the loop's exceptions: where one is due, it declines.
 * Each value goes to a variable of its own, so that the stack is empty at those jumps.
 */
final class Preheader {
    private final LoopPlan plan;
    private final HookCalls hooks;
    private final LabelNode declined;
    private final Map<SymbolicValue, Integer> slots = new HashMap<>();
    private final Map<SymbolicValue, Integer> descriptors = new HashMap<>();
    private final Set<SymbolicValue> present = new HashSet<>();
    private InsnList code = new InsnList();
    private int freeSlot;

    Preheader(LoopPlan plan, HookCalls hooks, LabelNode declined, int freeSlot) {
        this.plan = plan;
        this.hooks = hooks;
        this.declined = declined;
        this.freeSlot = freeSlot;
    }

    int freeSlot() {
        return freeSlot;
    }

    /** All that can decline. */
    InsnList reads() {
        for (String name : plan.effects.usedClasses) {
            code.add(new LdcInsnNode(Type.getObjectType(name)));
            require(LinkageHooks.class, "isInitialized");
        }
        Set<List<Object>> confirmed = new HashSet<>();
        for (VirtualCall call : plan.virtualCalls) {
            if (confirmed.add(List.of(call.receiver(), call.owner(), call.name()))) {
                requirePresent(call.receiver());
                push(call.receiver());
                code.add(new LdcInsnNode(Type.getObjectType(call.owner())));
                code.add(new LdcInsnNode(call.name()));
                require(LinkageHooks.class, "inherits");
            }
        }
        for (List<SymbolicValue> pair : plan.distinct) {
            push(pair.get(0), pair.get(1));
            code.add(new JumpInsnNode(IF_ACMPEQ, declined));
        }
        for (SymbolicValue row : plan.rowLoads.values()) {
            slotOf(row);
        }
        for (RangeCheck check : plan.checks.values()) {
            if (!isIncludedInWrite(check)) {
                read(check);
            }
        }
        return code;
    }

    private boolean isIncludedInWrite(RangeCheck read) {
        RangeCheck write = plan.checks.get(List.of(read.array, read.base, read.budget, true));
        return !read.writes && write != null && Intervals.union(write.offsets, read.offsets) == write.offsets;
    }

    private void read(RangeCheck check) {
        boolean inRows = plan.rowSets.containsKey(check.array);
        evaluate(check.indices(), check.budget);
        int subject = inRows ? slotOf(check.array) : descriptorOf(check.array);
        code.add(new VarInsnNode(ALOAD, subject));
        push(check.indices(), check.budget);
        code.add(new InsnNode(check.writes ? ICONST_1 : ICONST_0));
        require(LoopHooks.class, inRows ? "readRows" : "read");
    }

    /** Comes after {@link #reads}. It is empty if the loop has no writes. */
    InsnList writes(int pending) {
        code = new InsnList();
        for (RangeCheck check : plan.checks.values()) {
            if (check.writes) {
                boolean inRows = plan.rowSets.containsKey(check.array);
                code.add(new VarInsnNode(ALOAD, pending));
                push(check.array);
                if (!inRows) {
                    code.add(new VarInsnNode(ALOAD, descriptorOf(check.array)));
                }
                push(check.indices());
                code.add(hooks.to(LoopHooks.class, inRows ? "writeRows" : "write"));
                code.add(new VarInsnNode(ASTORE, pending));
            }
        }
        return code;
    }

    private void require(Class<?> hookClass, String test) {
        code.add(hooks.to(hookClass, test));
        code.add(new JumpInsnNode(IFEQ, declined));
    }

    private void requirePresent(SymbolicValue reference) {
        if (present.add(reference)) {
            push(reference);
            code.add(new JumpInsnNode(IFNULL, declined));
        }
    }

    private int descriptorOf(SymbolicValue array) {
        Integer slot = descriptors.get(array);
        if (slot == null) {
            push(array);
            code.add(hooks.to(LoopHooks.class, "find"));
            slot = freeSlot++;
            code.add(new VarInsnNode(ASTORE, slot));
            descriptors.put(array, slot);
        }
        return slot;
    }

    private void evaluate(SymbolicValue... values) {
        for (SymbolicValue value : values) {
            if (value.kind != Kind.CONSTANT && value.kind != Kind.UNKNOWN) {
                slotOf(value);
            }
        }
    }

    /** An {@code int} is pushed as an interval. */
    private void push(SymbolicValue... values) {
        evaluate(values);
        for (SymbolicValue value : values) {
            code.add(
                    switch (value.kind) {
                        case CONSTANT -> new LdcInsnNode(value.detail);
                        case UNKNOWN -> new LdcInsnNode(Intervals.ALL);
                        default -> new VarInsnNode(value.isInt() ? LLOAD : ALOAD, slotOf(value));
                    });
        }
    }

    /** The variable that has the value. That of a {@link RowSet} has an array of the rows. */
    int slotOf(SymbolicValue value) {
        if (value.kind == Kind.IN_BODY) {
            return slotOf(value.operands.get(0));
        }
        Integer slot = slots.get(value);
        if (slot == null) {
            compute(value);
            slot = freeSlot;
            freeSlot += value.isInt() ? 2 : 1;
            code.add(new VarInsnNode(value.isInt() ? LSTORE : ASTORE, slot));
            slots.put(value, slot);
            if (value.kind == Kind.ELEMENT && !value.isInt()) {
                requirePresent(value);
            }
        }
        return slot;
    }

    /** The verifier's type for {@link #slotOf} a row. */
    String typeOf(SymbolicValue row) {
        return plan.rowSets.containsKey(row) ? row.operands.get(0).type : row.type;
    }

    private void compute(SymbolicValue value) {
        SymbolicValue[] operands = value.operands.toArray(new SymbolicValue[0]);
        if (value.kind == Kind.OPERATION) {
            push(operands);
            code.add(hooks.to(Intervals.class, value.is("parts") ? "union" : (String) value.detail));
            return;
        }
        if (operands.length > 0) {
            requirePresent(operands[0]);
        }
        if (value.kind == Kind.ELEMENT) {
            computeElement(value, operands);
            return;
        }
        push(operands);
        if (value.kind == Kind.LOCAL) {
            code.add(new VarInsnNode(value.isInt() ? ILOAD : ALOAD, (Integer) value.detail));
        } else if (value.kind == Kind.LENGTH) {
            code.add(new InsnNode(ARRAYLENGTH));
        } else {
            List<?> member = (List<?>) value.detail;
            int opcode = (Integer) member.get(0);
            String owner = (String) member.get(1);
            String name = (String) member.get(2);
            String descriptor = (String) member.get(3);
            code.add(
                    opcode == INVOKESTATIC
                            ? new MethodInsnNode(opcode, owner, name, descriptor)
                            : new FieldInsnNode(opcode, owner, name, descriptor));
        }
        if (value.isInt()) {
            code.add(hooks.to(Intervals.class, "point"));
        }
    }

    private void computeElement(SymbolicValue element, SymbolicValue[] operands) {
        RowSet rows = plan.rowSets.get(element);
        if (rows == null) {
            push(operands);
        } else {
            push(operands[0], operands[1], rows.step(), rows.budget());
        }
        code.add(hooks.to(
                LoopHooks.class, element.isInt() ? (String) element.detail : rows == null ? "element" : "rows"));
        if (!element.isInt()) {
            code.add(new TypeInsnNode(CHECKCAST, typeOf(element)));
        }
    }
}
