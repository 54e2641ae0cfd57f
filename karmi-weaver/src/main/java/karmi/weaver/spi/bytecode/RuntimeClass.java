package karmi.weaver.spi.bytecode;

import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** A runtime class whose public methods have distinct names, so that descriptors are written once, in Java. */
public final class RuntimeClass {
    private final Class<?> type;
    private final List<java.lang.reflect.Method> methods;

    public RuntimeClass(Class<?> type) {
        this.type = type;
        this.methods = List.of(type.getMethods());
    }

    public MethodInsnNode call(String name) {
        java.lang.reflect.Method method = methods.stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new MethodInsnNode(
                type.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKESTATIC,
                Type.getInternalName(type),
                name,
                Type.getMethodDescriptor(method));
    }

    public boolean declares(MethodInsnNode call) {
        return call.owner.equals(Type.getInternalName(type));
    }

    public Handle handle(String name) {
        MethodInsnNode call = call(name);
        return new Handle(Opcodes.H_INVOKESTATIC, call.owner, name, call.desc, false);
    }
}
