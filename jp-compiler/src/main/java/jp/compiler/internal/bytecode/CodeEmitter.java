package jp.compiler.internal.bytecode;

import java.util.List;
import karmi.weaver.spi.bytecode.JvmTypes;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the code of a generated method. */
public final class CodeEmitter extends GeneratorAdapter {
    public static final int PRIVATE_STATIC = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    public static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

    private final ClassNode owner;
    private final MethodNode method;

    /** Fills a method that has no code yet. */
    public CodeEmitter(ClassNode owner, MethodNode method) {
        super(Opcodes.ASM9, method, method.access, method.name, method.desc);
        this.owner = owner;
        this.method = method;
    }

    public static CodeEmitter add(ClassNode owner, int access, String name, String descriptor) {
        MethodNode method = new MethodNode(access, name, descriptor, null, null);
        owner.methods.add(method);
        return new CodeEmitter(owner, method);
    }

    public static CodeEmitter add(ClassNode owner, int access, String name, Type result, List<Type> parameters) {
        return add(owner, access, name, Type.getMethodDescriptor(result, parameters.toArray(new Type[0])));
    }

    /** A call of this method, which must be static. */
    public MethodInsnNode call() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner.name, method.name, method.desc, false);
    }

    public void emit(AbstractInsnNode instruction) {
        instruction.accept(this);
    }

    public void pushNull() {
        visitInsn(Opcodes.ACONST_NULL);
    }

    /** Loads a parameter, where the receiver of an instance method counts as the first. */
    public void loadOperand(int index) {
        int receivers = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        if (index < receivers) {
            loadThis();
        } else {
            loadArg(index - receivers);
        }
    }

    /** Casts a reference, and does nothing to a primitive. */
    public void castTo(Type type) {
        if (JvmTypes.isReference(type)) {
            checkCast(type);
        }
    }
}
