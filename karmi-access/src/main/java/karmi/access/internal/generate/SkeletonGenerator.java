package karmi.access.internal.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.access.internal.stub.FutureMethods;
import karmi.reference.Skeleton;
import karmi.transport.CallException;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;

/** Generates the skeleton of a remote method, when it is first called from another endpoint. */
public final class SkeletonGenerator {
    private static final int TARGET = 1;
    private static final int CALL = 2;
    private static final int RESULT = 3;

    private static final ClassValue<Map<Method, Skeleton>> SKELETONS = new ClassValue<>() {
        @Override
        protected Map<Method, Skeleton> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private SkeletonGenerator() {}

    public static Skeleton skeletonOf(Method method) {
        return SKELETONS.get(method.getDeclaringClass()).computeIfAbsent(method, SkeletonGenerator::generate);
    }

    private static Skeleton generate(Method method) {
        ClassDefiner definer = ClassDefiner.of(List.of(method.getDeclaringClass()), "Skeleton");
        ClassWriter writer = definer.startClass(Object.class, List.of(Skeleton.class));

        MethodEmitter constructor = new MethodEmitter(writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null));
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, MethodEmitter.OBJECT, "<init>", "()V", false);
        constructor.finish(RETURN);

        String descriptor = MethodEmitter.descriptor(void.class, Object.class, ServerContext.class);
        dispatch(new MethodEmitter(writer.visitMethod(ACC_PUBLIC, "dispatch", descriptor, null, null)), method);
        try {
            return new Checked(
                    method, (Skeleton) definer.define(writer).getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot generate the skeleton of " + method, e);
        }
    }

    private static void dispatch(MethodEmitter code, Method method) {
        code.visitVarInsn(ALOAD, TARGET);
        code.cast(method.getDeclaringClass());
        for (Class<?> parameter : method.getParameterTypes()) {
            code.read(ServerContext.class, CALL, parameter);
        }
        code.step(ServerContext.class, CALL, "closeReceiveCall", void.class);
        code.invoke(method.getDeclaringClass(), method);
        Class<?> result = method.getReturnType();
        if (FutureMethods.isAsynchronous(method)) {
            code.visitVarInsn(ALOAD, CALL);
            code.invokeStatic(FutureMethods.class, "await", Object.class, result, ServerContext.class);
        }
        if (result != void.class) {
            code.store(result, RESULT);
        }
        code.step(ServerContext.class, CALL, "openSendResult", void.class);
        if (result != void.class) {
            code.write(ServerContext.class, CALL, result, RESULT);
        }
        code.step(ServerContext.class, CALL, "closeSendResult", void.class);
        code.finish(RETURN);
    }

    /** A stub that was made from a wrong object number names an object of another type. */
    private record Checked(Method method, Skeleton generated) implements Skeleton {
        @Override
        public void dispatch(@Nullable Object target, ServerContext call) throws Throwable {
            if (!method.getDeclaringClass().isInstance(target)) {
                throw new CallException(
                        CallException.Reason.NO_SUCH_OPERATION,
                        false,
                        "The object that was called does not implement "
                                + method.getDeclaringClass().getName(),
                        null);
            }
            generated.dispatch(target, call);
        }
    }
}
