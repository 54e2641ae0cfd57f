package jp.internal.checks.insert;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Makes the instructions that call a hook. */
public class HookCalls {
    private static final ClassValue<Map<String, String>> DESCRIPTORS = new ClassValue<>() {
        @Override
        protected Map<String, String> computeValue(Class<?> hooks) {
            Map<String, String> descriptors = new HashMap<>();
            for (Method method : hooks.getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    descriptors.put(method.getName(), Type.getMethodDescriptor(method));
                }
            }
            return descriptors;
        }
    };

    /** Gives the class through which the rewritten class reaches a hook. */
    protected String reach(String owner, String name, String descriptor) {
        return owner;
    }

    final MethodInsnNode to(Class<?> hooks, String name) {
        String descriptor = Objects.requireNonNull(DESCRIPTORS.get(hooks).get(name), name);
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC, reach(Type.getInternalName(hooks), name, descriptor), name, descriptor);
    }
}
