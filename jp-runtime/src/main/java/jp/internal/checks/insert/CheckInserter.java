package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jp.gen.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Puts the checks of shared arrays into one class. */
public final class CheckInserter {
    /** A method that grows past the JVM's limit gets the next of these. */
    public enum Form {
        /** Loops have a second version, whose checks come before it. */
        FAST_LOOPS,
        /** Each access has its check. */
        EACH_ACCESS,
        /** Each access is a call of a small method that has the check. */
        OUTLINED,
        /** For the only node of a job, where only what is stored in an array of references needs a check. */
        ONLY_NODE
    }

    private record MethodWork(
            MethodNode method,
            Form form,
            ArrayOperands arrays,
            @Nullable MethodLoops loops) {}

    private final ClassReader reader;
    private final ClassNode host = new ClassNode();
    private final ProgramMembers members;
    private final HookCalls hooks;

    /** By descriptor. */
    private final Map<String, MethodNode> outlined = new LinkedHashMap<>();

    private CheckInserter(ClassReader reader, LoaderClasses classes, HookCalls hooks) {
        this.reader = reader;
        this.members = new ProgramMembers(host, classes);
        this.hooks = hooks;
        reader.accept(host, ClassReader.EXPAND_FRAMES);
    }

    /**
     * Gives null if the class stays as it is.
     *
     * @throws IllegalArgumentException if it cannot have the checks
     */
    public static byte @Nullable [] rewrite(ClassReader reader, LoaderClasses classes, HookCalls hooks, Form form) {
        Map<String, Form> smaller = new HashMap<>();
        while (true) {
            try {
                return new CheckInserter(reader, classes, hooks).rewrite(form, smaller);
            } catch (MethodTooLargeException e) {
                String method = e.getMethodName().concat(e.getDescriptor());
                Form tried = smaller.getOrDefault(method, form);
                if (tried.compareTo(Form.OUTLINED) >= 0) {
                    throw new IllegalArgumentException(
                            "its method " + e.getMethodName()
                                    + " would be larger than the JVM allows. Split that method.",
                            e);
                }
                smaller.put(method, tried == Form.FAST_LOOPS ? Form.EACH_ACCESS : Form.OUTLINED);
            } catch (AnalyzerException e) {
                throw new IllegalArgumentException("its code is not valid: " + e.getMessage(), e);
            }
        }
    }

    /** Whether a method reference must become a call in the class, so that it can get checks. */
    public static boolean needsChecks(Handle target, ClassReader host, LoaderClasses classes) {
        if ((!target.getDesc().contains("[") && !target.getDesc().contains(StackMaps.OBJECT))
                || target.getName().startsWith("lambda$")) {
            return false;
        }
        ClassNode outline = new ClassNode();
        host.accept(outline, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        return CallChecks.concerns(
                new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc()),
                new ProgramMembers(outline, classes));
    }

    static boolean hasFrames(ClassNode type) {
        return (type.version & 0xffff) >= Opcodes.V1_6;
    }

    private byte @Nullable [] rewrite(Form usual, Map<String, Form> smaller) throws AnalyzerException {
        List<MethodNode> changing = new ArrayList<>();
        for (MethodNode method : host.methods) {
            if (mayNeedChecks(method)) {
                changing.add(method);
            }
        }
        if (changing.isEmpty()) {
            return null;
        }
        List<MethodWork> work = new ArrayList<>();
        for (MethodNode method : changing) {
            Form form = smaller.getOrDefault(method.name.concat(method.desc), usual);
            ArrayOperands arrays = new ArrayOperands(host.name, method);
            work.add(new MethodWork(
                    method, form, arrays, form == Form.FAST_LOOPS ? new MethodLoops(method, arrays, members) : null));
        }
        for (MethodWork next : work) {
            if (next.loops != null) {
                next.loops.rewrite(next.arrays, hooks);
            }
            insert(next.method, next.form, next.arrays);
        }
        host.methods.addAll(outlined.values());
        // With the old constant pool, attributes that ASM does not know stay valid.
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        host.accept(writer);
        return writer.toByteArray();
    }

    private boolean mayNeedChecks(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (ArrayOperands.isAccess(instruction) || CallChecks.concerns(instruction, members)) {
                return true;
            }
        }
        return false;
    }

    private void insert(MethodNode method, Form form, ArrayOperands arrays) {
        AccessChecks accesses = new AccessChecks(method, members, hooks);
        CallChecks calls = new CallChecks(method, arrays, members, hooks, form == Form.ONLY_NODE);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (!arrays.needsCheck(instruction)) {
                continue;
            }
            if (!ArrayOperands.isAccess(instruction)) {
                calls.insert(instruction);
            } else if (form != Form.ONLY_NODE || instruction.getOpcode() == Opcodes.AASTORE) {
                Type array = arrays.arrayType(instruction);
                if (form == Form.OUTLINED && array != null && mayHaveStaticMethods()) {
                    method.instructions.set(instruction, outline(instruction.getOpcode(), array));
                } else {
                    accesses.insert(instruction, arrays.elementType(instruction));
                }
            }
        }
    }

    private boolean mayHaveStaticMethods() {
        return !isInterface() || (host.version & 0xffff) >= Opcodes.V1_8;
    }

    private boolean isInterface() {
        return (host.access & Opcodes.ACC_INTERFACE) != 0;
    }

    private MethodInsnNode outline(int opcode, Type array) {
        InsnNode access = new InsnNode(opcode);
        Type element = Type.getType(array.getDescriptor().substring(1));
        String descriptor = ArrayOperands.isStore(access)
                ? Type.getMethodDescriptor(
                        Type.VOID_TYPE,
                        array,
                        Type.INT_TYPE,
                        opcode == Opcodes.AASTORE ? Type.getObjectType(StackMaps.OBJECT) : element)
                : Type.getMethodDescriptor(element, array, Type.INT_TYPE);
        String name = Companion.MEMBER_PREFIX.concat("element");
        if (!outlined.containsKey(descriptor)) {
            int flags = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
            MethodNode method = new MethodNode(flags, name, descriptor, null, null);
            for (Type parameter : Type.getArgumentTypes(descriptor)) {
                method.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), method.maxLocals);
                method.maxLocals += parameter.getSize();
            }
            method.instructions.add(access);
            method.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
            new AccessChecks(method, members, hooks).insert(access, element);
            outlined.put(descriptor, method);
        }
        return new MethodInsnNode(Opcodes.INVOKESTATIC, host.name, name, descriptor, isInterface());
    }
}
