package jp.internal.agent;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.serial.spi.JdkAccess;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Lets a class call a hook although its loader cannot see JavaParty. Each hook gets a class in {@code java.lang}, which every
 * loader sees, with a static method that passes the call on. The hooks' signatures name only the JDK's types.
 */
final class HookBridges {
    private static final String TARGET = "target";
    private static final Type HANDLE = Type.getType(MethodHandle.class);

    private static final Map<String, String> MADE = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    private HookBridges() {}

    /** Gives the internal name of a class with the same static method. Threads that race each make one, and none waits. */
    static String bridgeFor(String owner, String name, String descriptor) {
        String key = String.join(".", owner, name, descriptor);
        String bridge = MADE.get(key);
        if (bridge == null) {
            bridge = "java/lang/JavaPartyHook".concat(Integer.toString(COUNT.incrementAndGet()));
            try {
                Class<?> hooks = Class.forName(owner.replace('/', '.'), false, HookBridges.class.getClassLoader());
                MethodType type = MethodType.fromMethodDescriptorString(descriptor, null);
                JdkAccess.LOOKUP
                        .defineClass(write(bridge, name, descriptor))
                        .getField(TARGET)
                        .set(null, JdkAccess.LOOKUP.findStatic(hooks, name, type));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("There is no hook ".concat(key), e);
            }
            MADE.put(key, bridge);
        }
        return bridge;
    }

    private static byte[] write(String bridge, String name, String descriptor) {
        int publicStatic = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, bridge, null, "java/lang/Object", null);
        writer.visitField(publicStatic | Opcodes.ACC_VOLATILE, TARGET, HANDLE.getDescriptor(), null, null);
        MethodVisitor code = writer.visitMethod(publicStatic, name, descriptor, null, null);
        code.visitFieldInsn(Opcodes.GETSTATIC, bridge, TARGET, HANDLE.getDescriptor());
        ClassHookInserter.passOn(
                code,
                descriptor,
                new Handle(Opcodes.H_INVOKEVIRTUAL, HANDLE.getInternalName(), "invokeExact", descriptor, false));
        return writer.toByteArray();
    }
}
