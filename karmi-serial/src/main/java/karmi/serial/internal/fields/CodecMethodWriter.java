package karmi.serial.internal.fields;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompiledCodec;
import karmi.serial.internal.graph.GraphBuilder;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One generated method, with shorthands that take classes in place of descriptors. */
final class CodecMethodWriter extends MethodVisitor {
    CodecMethodWriter(MethodVisitor target) {
        super(Opcodes.ASM9, target);
        visitCode();
    }

    static String descriptor(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).toMethodDescriptorString();
    }

    void end() {
        visitMaxs(0, 0);
        visitEnd();
    }

    void push(int value) {
        visitIntInsn(Opcodes.SIPUSH, value);
    }

    void load(int local) {
        load(Object.class, local);
    }

    void load(Class<?> type, int local) {
        visitVarInsn(Type.getType(type).getOpcode(Opcodes.ILOAD), local);
    }

    void store(Class<?> type, int local) {
        visitVarInsn(Type.getType(type).getOpcode(Opcodes.ISTORE), local);
    }

    /** Pushes a byte array, and an offset in it plus a constant. */
    void loadOffset(int bytes, int offset, int plus) {
        load(bytes);
        load(int.class, offset);
        push(plus);
        visitInsn(Opcodes.IADD);
    }

    void loadOwner() {
        load(0);
        getField(CompiledCodec.class, "owner", Codec.class);
    }

    void loadAssembly() {
        load(CodecCompiler.TRAVERSAL);
        getField(GraphBuilder.class, "assembly", GraphAssembly.class);
    }

    /** Gives the builder the method's budget, before other code goes on with the traversal. */
    void storeBudget() {
        load(CodecCompiler.TRAVERSAL);
        load(int.class, CodecCompiler.BUDGET);
        assert isReachable(GraphBuilder.class, "budget", null);
        visitFieldInsn(Opcodes.PUTFIELD, Type.getInternalName(GraphBuilder.class), "budget", "I");
    }

    /** Pushes the object being copied, or null in a method that reads. */
    void loadOriginal(boolean copying) {
        if (copying) {
            load(CodecCompiler.ORIGINAL);
        } else {
            visitInsn(Opcodes.ACONST_NULL);
        }
    }

    void jumpIf(int opcode, int local, Label target) {
        load(local);
        visitJumpInsn(opcode, target);
    }

    void jumpUnlessPlaceholder(int local, Label target) {
        load(local);
        visitTypeInsn(Opcodes.INSTANCEOF, Type.getInternalName(Placeholder.class));
        visitJumpInsn(Opcodes.IFEQ, target);
    }

    void getField(Class<?> owner, String name, Class<?> type) {
        assert isReachable(owner, name, null) : name;
        visitFieldInsn(Opcodes.GETFIELD, Type.getInternalName(owner), name, Type.getDescriptor(type));
    }

    void call(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        assert isReachable(owner, name, parameters) : name;
        visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, Type.getInternalName(owner), name, descriptor(result, parameters), false);
    }

    void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        assert isReachable(owner, name, parameters) : name;
        visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor(result, parameters), false);
    }

    void invokeExact(MethodType type) {
        call(MethodHandle.class, "invokeExact", type.returnType(), type.parameterArray());
    }

    void returnObject() {
        visitInsn(Opcodes.ARETURN);
    }

    /**
     * Whether generated code, which is in this package, may use a method or, without parameters, a field. The JVM would
     * tell only when the instruction first runs, and tests do not reach every instruction of every class.
     */
    private static boolean isReachable(Class<?> owner, String name, Class<?> @Nullable [] parameters) {
        if (owner.getClassLoader() == null || owner.getPackageName().equals(CodecCompiler.class.getPackageName())) {
            return true;
        }
        try {
            Member unused = parameters == null ? owner.getField(name) : owner.getMethod(name, parameters);
            return Modifier.isPublic(owner.getModifiers());
        } catch (NoSuchFieldException | NoSuchMethodException e) {
            return false;
        }
    }
}
