package karmi.access.internal.generate;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes one method of a stub or a skeleton. */
final class MethodEmitter extends MethodVisitor {
    static final String OBJECT = "java/lang/Object";

    MethodEmitter(MethodVisitor method) {
        super(Opcodes.ASM9, method);
        visitCode();
    }

    void load(Class<?> type, int slot) {
        visitVarInsn(Type.getType(type).getOpcode(ILOAD), slot);
    }

    void store(Class<?> type, int slot) {
        visitVarInsn(Type.getType(type).getOpcode(ISTORE), slot);
    }

    void cast(Class<?> type) {
        if (type != Object.class) {
            visitTypeInsn(CHECKCAST, Type.getInternalName(type));
        }
    }

    /** Loads an instance method's parameters. */
    void loadParameters(Class<?>[] types) {
        for (int i = 0; i < types.length; i++) {
            load(types[i], slotOf(types, i));
        }
    }

    /** Loads an array of an instance method's parameters, in which primitives are boxed. */
    void loadBoxed(Class<?>[] types) {
        visitLdcInsn(types.length);
        visitTypeInsn(ANEWARRAY, OBJECT);
        for (int i = 0; i < types.length; i++) {
            visitInsn(DUP);
            visitLdcInsn(i);
            load(types[i], slotOf(types, i));
            if (types[i].isPrimitive()) {
                invokeStatic(boxOf(types[i]), "valueOf", boxOf(types[i]), types[i]);
            }
            visitInsn(AASTORE);
        }
    }

    /** Makes a value of this type of the object on the stack. For {@code void}, that stays there. */
    void unbox(Class<?> type) {
        if (!type.isPrimitive()) {
            cast(type);
        } else if (type != void.class) {
            cast(boxOf(type));
            String box = Type.getInternalName(boxOf(type));
            visitMethodInsn(INVOKEVIRTUAL, box, type.getName() + "Value", descriptor(type), false);
        }
    }

    private static Class<?> boxOf(Class<?> primitive) {
        return MethodType.methodType(primitive).wrap().returnType();
    }

    /** The slot of an instance method's parameter, or with the number of parameters, the first free one. */
    static int slotOf(Class<?>[] types, int index) {
        int slot = 1;
        for (int i = 0; i < index; i++) {
            slot += Type.getType(types[i]).getSize();
        }
        return slot;
    }

    void invoke(Class<?> owner, Method method) {
        visitMethodInsn(
                INVOKEINTERFACE, Type.getInternalName(owner), method.getName(), Type.getMethodDescriptor(method), true);
    }

    void invokeStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        visitMethodInsn(INVOKESTATIC, Type.getInternalName(owner), name, descriptor(result, parameters), false);
    }

    /** Calls a method without parameters on the context in a slot. */
    void step(Class<?> context, int slot, String name, Class<?> result) {
        visitVarInsn(ALOAD, slot);
        visitMethodInsn(INVOKEINTERFACE, Type.getInternalName(context), name, descriptor(result), true);
    }

    void read(Class<?> context, int slot, Class<?> type) {
        step(context, slot, "read" + suffix(type), erased(type));
        if (!type.isPrimitive()) {
            cast(type);
        }
    }

    void write(Class<?> context, int slot, Class<?> type, int valueSlot) {
        visitVarInsn(ALOAD, slot);
        load(type, valueSlot);
        visitMethodInsn(
                INVOKEINTERFACE,
                Type.getInternalName(context),
                "write" + suffix(type),
                descriptor(void.class, erased(type)),
                true);
    }

    /** Ends the method with this instruction. */
    void finish(int opcode) {
        visitInsn(opcode);
        visitMaxs(0, 0);
        visitEnd();
    }

    static String descriptor(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).toMethodDescriptorString();
    }

    private static Class<?> erased(Class<?> type) {
        return type.isPrimitive() ? type : Object.class;
    }

    private static String suffix(Class<?> type) {
        String name = erased(type).getSimpleName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
