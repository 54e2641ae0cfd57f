package karmi.access.internal.generate;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import karmi.Immutable;
import karmi.access.internal.stub.FutureMethods;
import karmi.access.internal.stub.RemoteInterfaces;
import karmi.access.internal.stub.Stub;
import karmi.access.internal.stub.StubOwner;
import karmi.reference.RemoteReference;
import karmi.serial.Copier;
import karmi.transport.Operation;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Generates a stub class. Each remote method becomes the shortcut, which is small enough to be inlined, and a private
 * method with the three phases of a remote call. The local object is kept in one field for each interface, so that the
 * shortcut needs no cast.
 */
final class StubGenerator {
    private static final String OPERATION = Type.getDescriptor(Operation.class);

    private final List<Class<?>> interfaces;
    private final ClassDefiner definer;
    private final ClassWriter writer;

    StubGenerator(List<Class<?>> interfaces) {
        this.interfaces = interfaces;
        this.definer = ClassDefiner.of(interfaces, "Stub");
        this.writer = definer.startClass(Stub.class, interfaces);
    }

    Class<?> generate() throws IllegalAccessException {
        constructor();
        targetFields();
        MethodEmitter initializer = method(ACC_STATIC, "<clinit>", "()V");
        Set<String> signatures = new HashSet<>();
        for (int i = 0; i < interfaces.size(); i++) {
            for (Method method : RemoteInterfaces.methodsOf(interfaces.get(i))) {
                if (signatures.add(method.getName() + Type.getMethodDescriptor(method))) {
                    // No Java identifier has a hyphen, so this name is free both for a field and for a method.
                    String name = method.getName() + "-" + signatures.size();
                    operationField(initializer, name, method);
                    if (FutureMethods.isAsynchronous(method)) {
                        startFuture(method, name);
                        remoteCall(method.getParameterTypes(), Object.class, name);
                    } else {
                        shortcut(method, i, name);
                        remoteCall(method.getParameterTypes(), method.getReturnType(), name);
                    }
                }
            }
        }
        initializer.finish(RETURN);
        return definer.define(writer);
    }

    private MethodEmitter method(int access, String name, String descriptor) {
        return new MethodEmitter(writer.visitMethod(access, name, descriptor, null, null));
    }

    private void constructor() {
        Class<?>[] parameters = {StubOwner.class, RemoteReference.class};
        String descriptor = MethodEmitter.descriptor(void.class, parameters);
        MethodEmitter code = method(ACC_PUBLIC, "<init>", descriptor);
        code.visitVarInsn(ALOAD, 0);
        code.loadParameters(parameters);
        code.visitMethodInsn(INVOKESPECIAL, Type.getInternalName(Stub.class), "<init>", descriptor, false);
        code.finish(RETURN);
    }

    private void targetFields() {
        MethodEmitter code =
                method(ACC_PROTECTED, "shortcutTo", MethodEmitter.descriptor(void.class, Stub.Target.class));
        for (int i = 0; i < interfaces.size(); i++) {
            String type = Type.getDescriptor(interfaces.get(i));
            writer.visitField(ACC_PRIVATE | ACC_VOLATILE, "target" + i, type, null, null);
            code.visitVarInsn(ALOAD, 0);
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(
                    INVOKEVIRTUAL,
                    Type.getInternalName(Stub.Target.class),
                    "server",
                    MethodEmitter.descriptor(Object.class),
                    false);
            code.cast(interfaces.get(i));
            code.visitFieldInsn(PUTFIELD, definer.name, "target" + i, type);
        }
        code.finish(RETURN);
    }

    private void operationField(MethodEmitter initializer, String name, Method method) {
        String operation = Type.getInternalName(Operation.class);
        writer.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, name, OPERATION, null, null);
        initializer.visitTypeInsn(NEW, operation);
        initializer.visitInsn(DUP);
        initializer.visitLdcInsn(RemoteInterfaces.operationName(method));
        initializer.visitMethodInsn(INVOKESPECIAL, operation, "<init>", "(Ljava/lang/String;)V", false);
        initializer.visitFieldInsn(PUTSTATIC, definer.name, name, OPERATION);
    }

    private void startFuture(Method method, String remoteCall) {
        Class<?>[] parameters = method.getParameterTypes();
        MethodEmitter code = method(ACC_PUBLIC, method.getName(), Type.getMethodDescriptor(method));
        code.visitLdcInsn(new Handle(
                H_INVOKESPECIAL, definer.name, remoteCall, MethodEmitter.descriptor(Object.class, parameters), false));
        code.loadBoxed(parameters);
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(
                FutureMethods.class, "start", CompletableFuture.class, MethodHandle.class, Object[].class, Stub.class);
        code.finish(ARETURN);
    }

    private void shortcut(Method method, int interfaceIndex, String remoteCall) {
        Class<?> owner = interfaces.get(interfaceIndex);
        Class<?>[] parameters = method.getParameterTypes();
        String descriptor = Type.getMethodDescriptor(method);
        int returnOpcode = Type.getReturnType(method).getOpcode(IRETURN);
        MethodEmitter code = method(ACC_PUBLIC, method.getName(), descriptor);
        Label local = new Label();
        Label start = new Label();
        Label end = new Label();
        Label thrown = new Label();
        code.visitTryCatchBlock(start, end, thrown, null);

        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, definer.name, "target" + interfaceIndex, Type.getDescriptor(owner));
        code.visitInsn(DUP);
        code.visitJumpInsn(IFNONNULL, local);
        code.visitInsn(POP);
        code.visitVarInsn(ALOAD, 0);
        code.loadParameters(parameters);
        code.visitMethodInsn(INVOKESPECIAL, definer.name, remoteCall, descriptor, false);
        code.visitInsn(returnOpcode);

        code.visitLabel(local);
        copyArguments(code, parameters);
        code.loadParameters(parameters);
        code.visitLabel(start);
        code.invoke(owner, method);
        code.visitLabel(end);
        if (mayNeedCopy(method.getReturnType())) {
            copy(code, method.getReturnType());
        }
        code.visitInsn(returnOpcode);

        code.visitLabel(thrown);
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(Stub.class, "copyThrown", Throwable.class, Throwable.class, Stub.class);
        code.finish(ATHROW);
    }

    /** Several mutable arguments are copied as one graph, so that what they share stays shared. */
    private static void copyArguments(MethodEmitter code, Class<?>[] parameters) {
        List<Integer> mutable = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            if (mayNeedCopy(parameters[i])) {
                mutable.add(i);
            }
        }
        if (mutable.size() == 1) {
            int slot = MethodEmitter.slotOf(parameters, mutable.get(0));
            code.visitVarInsn(ALOAD, slot);
            copy(code, parameters[mutable.get(0)]);
            code.visitVarInsn(ASTORE, slot);
        } else if (mutable.size() > 1) {
            copyTogether(code, parameters, mutable);
        }
    }

    private static void copyTogether(MethodEmitter code, Class<?>[] parameters, List<Integer> mutable) {
        code.visitLdcInsn(mutable.size());
        code.visitTypeInsn(ANEWARRAY, MethodEmitter.OBJECT);
        for (int i = 0; i < mutable.size(); i++) {
            code.visitInsn(DUP);
            code.visitLdcInsn(i);
            code.visitVarInsn(ALOAD, MethodEmitter.slotOf(parameters, mutable.get(i)));
            code.visitInsn(AASTORE);
        }
        code.visitInsn(DUP);
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(Stub.class, "copyAll", void.class, Object[].class, Stub.class);
        for (int i = 0; i < mutable.size(); i++) {
            code.visitInsn(DUP);
            code.visitLdcInsn(i);
            code.visitInsn(AALOAD);
            code.cast(parameters[mutable.get(i)]);
            code.visitVarInsn(ASTORE, MethodEmitter.slotOf(parameters, mutable.get(i)));
        }
        code.visitInsn(POP);
    }

    private static void copy(MethodEmitter code, Class<?> type) {
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(Stub.class, "copy", Object.class, Object.class, Stub.class);
        code.cast(type);
    }

    /** Smart copying: whether the declared type leaves it open. The copier then decides by the value's own class. */
    private static boolean mayNeedCopy(Class<?> type) {
        return !(type.isPrimitive()
                || type.isEnum()
                || Immutable.class.isAssignableFrom(type)
                || (Modifier.isFinal(type.getModifiers()) && Copier.isImmutableJdkClass(type.getName())));
    }

    private void remoteCall(Class<?>[] parameters, Class<?> result, String name) {
        MethodEmitter code = method(ACC_PRIVATE, name, MethodEmitter.descriptor(result, parameters));
        new RemoteCallWriter(code, definer.name, name, parameters, result).write();
    }
}
