package jp.internal.checks.insert;

import static jp.internal.checks.insert.SymbolicValue.INT;
import static jp.internal.checks.insert.SymbolicValue.UNKNOWN;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jp.gen.Companion;
import jp.internal.checks.insert.SymbolicValue.Kind;
import karmi.reference.spi.analysis.JdkMethodEffects;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** What a loop does, with the methods that it calls: whether it may synchronize, and what it changes. */
final class LoopEffects {
    /** A call that runs the code that was analysed only if the receiver's class does not override it. */
    record VirtualCall(SymbolicValue receiver, String owner, String name) {}

    private static final int DEEPEST_CALL = 5;
    private static final int MOST_INSTRUCTIONS_OF_CALLEES = 3000;

    /** What {@code jpc} calls before it uses a static variable of a remote class, and in place of reading a final one. */
    private static final String REMOTE_INITIALIZER = Companion.MEMBER_PREFIX.concat("init$");

    private static final String REMOTE_CONSTANT = Companion.MEMBER_PREFIX.concat("replica$");
    private static final String REPLICAS = Companion.SUFFIX.concat("Replicas");

    /** They promise no order between threads. */
    private static final Set<String> RANDOM_GENERATORS =
            Set.of("java/util/Random", "java/util/SplittableRandom", "java/util/concurrent/ThreadLocalRandom");

    boolean maySynchronize;
    boolean storesReferences;

    /** By name. */
    final Set<String> assignedFields = new HashSet<>();

    final Set<SymbolicValue> writtenIntArrays = new LinkedHashSet<>();

    /** The classes whose initializers must have run. */
    final Set<String> usedClasses = new LinkedHashSet<>();

    final List<VirtualCall> virtualCalls = new ArrayList<>();

    private final ProgramMembers members;

    /** The class whose code is being analysed. */
    private String current;

    private int depth;
    private int instructions;

    LoopEffects(ProgramMembers members) {
        this.members = members;
        this.current = members.host.name;
    }

    /** For the instructions that give no value of interest. */
    void note(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.NEW) {
            use(((TypeInsnNode) instruction).desc);
        }
        maySynchronize |= opcode == Opcodes.MONITORENTER
                || opcode == Opcodes.MONITOREXIT
                || opcode == Opcodes.JSR
                || opcode == Opcodes.RET
                || (instruction instanceof LdcInsnNode load && load.cst instanceof ConstantDynamic)
                || (instruction instanceof InvokeDynamicInsnNode site
                        && !JdkMethodEffects.isConcatenation(site.bsm.getOwner(), site.desc));
    }

    void store(int opcode, SymbolicValue array) {
        storesReferences |= opcode == Opcodes.AASTORE;
        if (opcode == Opcodes.IASTORE) {
            writtenIntArrays.add(array);
        }
    }

    SymbolicValue element(SymbolicValue array, SymbolicValue index) {
        if (!array.type.startsWith("[")) {
            return UNKNOWN;
        }
        Type type = Type.getType(array.type.substring(1));
        return members.mayName(type) ? typed(Kind.ELEMENT, type, "", array, index) : UNKNOWN;
    }

    SymbolicValue field(FieldInsnNode access, SymbolicValue... operands) {
        int opcode = access.getOpcode();
        Type type = Type.getType(access.desc);
        ProgramMembers.Variable variable = members.field(access.owner, access.name, access.desc);
        if (variable == null || (variable.field().access & Opcodes.ACC_VOLATILE) != 0) {
            maySynchronize = true;
            return SymbolicInterpreter.unknown(type);
        }
        if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
            use(variable.owner());
        }
        if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            assignedFields.add(access.name);
            return UNKNOWN;
        }
        // In the file of another class, a field of a third may be one that the agent reads on another node.
        boolean readable = current.equals(members.host.name)
                || (access.owner.equals(current)
                        && members.mayName(Type.getObjectType(current))
                        && members.mayRead(variable));
        return readable
                ? typed(Kind.FIELD, type, List.of(opcode, access.owner, access.name, access.desc), operands)
                : SymbolicInterpreter.unknown(type);
    }

    private static SymbolicValue typed(Kind kind, Type type, Object detail, SymbolicValue... operands) {
        if (type.getSort() >= Type.ARRAY) {
            return SymbolicValue.of(kind, type.getInternalName(), detail, operands);
        }
        return type.getSort() <= Type.INT
                ? SymbolicValue.of(kind, INT, detail, operands)
                : SymbolicInterpreter.unknown(type);
    }

    private void use(String name) {
        for (ClassNode type = members.outline(name); type != null && !name.equals(members.host.name); ) {
            if (hasInitializer(type)) {
                requireInitialized(name);
                return;
            }
            type = type.superName == null ? null : members.outline(type.superName);
        }
    }

    private static boolean hasInitializer(ClassNode type) {
        for (MethodNode method : type.methods) {
            if (method.name.equals("<clinit>")) {
                return true;
            }
        }
        return false;
    }

    private void requireInitialized(String name) {
        usedClasses.add(name);
        maySynchronize |= members.outline(name) == null || !members.mayName(Type.getObjectType(name));
    }

    SymbolicValue call(MethodInsnNode call, List<SymbolicValue> operands) throws AnalyzerException {
        Type result = Type.getReturnType(call.desc);
        if (call.name.startsWith(REMOTE_INITIALIZER) || call.name.startsWith(REMOTE_CONSTANT)) {
            // They do nothing else once the class with the constants is initialized.
            requireInitialized(call.owner.concat(REPLICAS));
            return result.getSort() != Type.VOID && members.mayName(Type.getObjectType(call.owner))
                    ? typed(Kind.FIELD, result, List.of(Opcodes.INVOKESTATIC, call.owner, call.name, call.desc))
                    : SymbolicInterpreter.unknown(result);
        }
        if (LoaderClasses.isJdk(call.owner) || call.owner.startsWith("[")) {
            return callJdk(call, operands);
        }
        ProgramMembers.Callee callee = members.method(call.owner, call.name, call.desc, true);
        MethodNode method = callee.method();
        if (method == null || !isSimple(method) || maySynchronize) {
            maySynchronize = true;
            return SymbolicInterpreter.unknown(result);
        }
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            use(callee.owner());
        } else if (call.getOpcode() != Opcodes.INVOKESPECIAL && canBeOverridden(call.owner, method)) {
            virtualCalls.add(new VirtualCall(operands.get(0), callee.owner(), call.name));
            maySynchronize |= call.itf || !members.mayName(Type.getObjectType(callee.owner()));
        }
        String caller = current;
        current = callee.owner();
        depth++;
        SymbolicValue value = SymbolicExecution.resultOf(method, operands, this);
        depth--;
        current = caller;
        return result.getSize() == 2 ? SymbolicValue.UNKNOWN_WIDE : value;
    }

    private boolean isSimple(MethodNode method) {
        instructions += method.instructions.size();
        return (method.access & (Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) == 0
                && method.tryCatchBlocks.isEmpty()
                && depth < DEEPEST_CALL
                && instructions <= MOST_INSTRUCTIONS_OF_CALLEES;
    }

    private boolean canBeOverridden(String owner, MethodNode method) {
        ClassNode type = members.outline(owner);
        return (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) == 0
                && (type == null || (type.access & Opcodes.ACC_FINAL) == 0);
    }

    private SymbolicValue callJdk(MethodInsnNode call, List<SymbolicValue> operands) {
        if (call.owner.equals("java/lang/Math") && call.desc.equals("(II)I")) {
            if (call.name.equals("min") || call.name.equals("max")) {
                return SymbolicValue.operation(call.name, operands.get(0), operands.get(1));
            }
            if (call.name.equals("floorMod")) {
                return SymbolicInterpreter.wrapping("modulus", operands.get(0), operands.get(1));
            }
        }
        if (RANDOM_GENERATORS.contains(call.owner) && !call.desc.contains("[") && !call.desc.contains("stream")) {
            // A subclass could do anything, even where it inherits this method.
            if (call.owner.equals("java/util/Random") && call.getOpcode() == Opcodes.INVOKEVIRTUAL) {
                virtualCalls.add(new VirtualCall(operands.get(0), call.owner, "next"));
                virtualCalls.add(new VirtualCall(operands.get(0), call.owner, call.name));
            }
        } else if (!JdkMethodEffects.isQuiet(call.owner, call.name, call.desc)) {
            maySynchronize = true;
        } else if (!JdkMethodEffects.isPure(call.owner, call.name, call.desc)) {
            noteCopy(call, operands);
        }
        return SymbolicInterpreter.unknown(Type.getReturnType(call.desc));
    }

    /** As {@code System.arraycopy} and {@code Arrays.fill} do, the call may write to any array that it gets. */
    private void noteCopy(MethodInsnNode call, List<SymbolicValue> operands) {
        Type[] types = ForeignCalls.operandsOf(call);
        for (int i = 0; i < types.length; i++) {
            SymbolicValue array = operands.get(i);
            String type = types[i].getSort() == Type.ARRAY ? types[i].getDescriptor() : array.type;
            if (ArrayOperands.mayBeArray(types[i])) {
                boolean isFlat = type.startsWith("[") && type.length() == 2;
                storesReferences |= !isFlat;
                if (!isFlat || type.equals("[I")) {
                    writtenIntArrays.add(array);
                }
            }
        }
    }
}
