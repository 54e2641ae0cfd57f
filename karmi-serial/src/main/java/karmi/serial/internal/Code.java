package karmi.serial.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One generated method, with shorthands that take classes in place of descriptors. */
final class Code extends MethodVisitor {
    Code(MethodVisitor target) {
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
        getField(GraphBuilder.class, "assembly", Assembly.class);
    }

    /** Gives the builder the method's budget, before other code goes on with the traversal. */
    void storeBudget() {
        load(CodecCompiler.TRAVERSAL);
        load(int.class, CodecCompiler.BUDGET);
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

    void jumpUnlessMarker(int local, Label target) {
        load(local);
        visitTypeInsn(Opcodes.INSTANCEOF, Type.getInternalName(Marker.class));
        visitJumpInsn(Opcodes.IFEQ, target);
    }

    void getField(Class<?> owner, String name, Class<?> type) {
        visitFieldInsn(Opcodes.GETFIELD, Type.getInternalName(owner), name, Type.getDescriptor(type));
    }

    void call(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, Type.getInternalName(owner), name, descriptor(result, parameters), false);
    }

    void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor(result, parameters), false);
    }

    void invokeExact(MethodType type) {
        call(MethodHandle.class, "invokeExact", type.returnType(), type.parameterArray());
    }

    void returnObject() {
        visitInsn(Opcodes.ARETURN);
    }
}
