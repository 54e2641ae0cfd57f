package jp.compiler.internal.weave;

import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lets the program's own {@code ObjectOutputStream} write a {@code Serializable} remote object on its node, and keeps it
 * from writing a stand-in's empty fields elsewhere. Calls never serialize a remote object.
 */
final class SerializationHooks {
    private static final Method WRITE = Method.getMethod("void writeObject(java.io.ObjectOutputStream)");
    private static final Method READ = Method.getMethod("void readObject(java.io.ObjectInputStream)");

    private SerializationHooks() {}

    /** These get no smart handle, which would try to copy the stream. */
    static boolean isHook(MethodNode method) {
        Method signature = new Method(method.name, method.desc);
        return AccessFlags.hasAny(method.access, Opcodes.ACC_PRIVATE)
                && !MethodNodes.isStatic(method)
                && (signature.equals(WRITE) || signature.equals(READ));
    }

    static void guard(WovenClass currentClass) {
        if (currentClass.resolver.index.supertypes(currentClass.node.name).stream()
                .noneMatch(type -> type.name.equals("java/io/Serializable"))) {
            return;
        }
        if (ClassIndex.declared(currentClass.node, WRITE.getName(), WRITE.getDescriptor()) == null) {
            CodeEmitter code = CodeEmitter.add(
                    currentClass.node,
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC,
                    WRITE.getName(),
                    WRITE.getDescriptor());
            code.loadArg(0);
            code.invokeVirtual(
                    Type.getObjectType("java/io/ObjectOutputStream"), Method.getMethod("void defaultWriteObject()"));
            code.returnValue();
        }
        for (MethodNode method : currentClass.node.methods) {
            if (isHook(method) && method.name.equals(WRITE.getName())) {
                MethodNodes.prepend(method, new VarInsnNode(Opcodes.ALOAD, 0), Abi.REFLECTION.call("writing"));
            }
        }
    }
}
