package karmi.access.internal.generate;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import karmi.access.internal.stub.LocalCopy;
import karmi.access.internal.stub.Stub;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Writes a stub's private method for one operation: a read of a cached copy if there is one, or else a remote call. */
final class RemoteCallWriter {
    private static final Class<?> CONTEXT = InvocationContext.class;
    private static final String OPERATION = Type.getDescriptor(Operation.class);

    private final MethodEmitter code;
    private final String owner;
    private final String name;
    private final Class<?>[] parameters;
    private final Class<?> result;

    /** @param name that of the owner's field with the operation */
    RemoteCallWriter(MethodEmitter code, String owner, String name, Class<?>[] parameters, Class<?> result) {
        this.code = code;
        this.owner = owner;
        this.name = name;
        this.parameters = parameters;
        this.result = result;
    }

    void write() {
        int call = MethodEmitter.slotOf(parameters, parameters.length);
        Label start = new Label();
        Label exception = new Label();
        Label end = new Label();
        Label failed = new Label();
        code.visitTryCatchBlock(start, end, failed, null);

        tryCopy();
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETSTATIC, owner, name, OPERATION);
        code.invokeStatic(Stub.class, "begin", CONTEXT, Stub.class, Operation.class);
        code.visitVarInsn(ASTORE, call);

        code.visitLabel(start);
        code.step(CONTEXT, call, "openSendCall", void.class);
        for (int i = 0; i < parameters.length; i++) {
            code.write(CONTEXT, call, parameters[i], MethodEmitter.slotOf(parameters, i));
        }
        code.step(CONTEXT, call, "closeSendCall", void.class);
        code.step(CONTEXT, call, "openReceiveResult", boolean.class);
        code.visitJumpInsn(IFEQ, exception);
        if (result != void.class) {
            code.read(CONTEXT, call, result);
        }
        finishCall(call);
        code.visitInsn(Type.getType(result).getOpcode(IRETURN));

        code.visitLabel(exception);
        code.step(CONTEXT, call, "readException", Throwable.class);
        finishCall(call);
        code.visitLabel(end);
        code.visitInsn(ATHROW);

        code.visitLabel(failed);
        code.visitVarInsn(ALOAD, call);
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(Stub.class, "abandon", Throwable.class, Throwable.class, CONTEXT, Stub.class);
        code.finish(ATHROW);
    }

    private void finishCall(int call) {
        code.visitVarInsn(ALOAD, call);
        code.visitVarInsn(ALOAD, 0);
        code.invokeStatic(Stub.class, "finish", void.class, CONTEXT, Stub.class);
    }

    /** Returns what a cached copy answers, if there is one and it does. */
    private void tryCopy() {
        String localCopy = Type.getInternalName(LocalCopy.class);
        Label callServer = new Label();
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETSTATIC, owner, name, OPERATION);
        code.invokeStatic(Stub.class, "copyFor", LocalCopy.class, Stub.class, Operation.class);
        code.visitInsn(DUP);
        code.visitJumpInsn(IFNULL, callServer);
        code.visitFieldInsn(GETSTATIC, owner, name, OPERATION);
        code.loadBoxed(parameters);
        String descriptor = MethodEmitter.descriptor(Object.class, Operation.class, Object[].class);
        code.visitMethodInsn(INVOKEINTERFACE, localCopy, "call", descriptor, true);
        code.visitInsn(DUP);
        code.visitFieldInsn(GETSTATIC, localCopy, "CALL_SERVER", Type.getDescriptor(Object.class));
        code.visitJumpInsn(IF_ACMPEQ, callServer);
        code.unbox(result);
        code.visitInsn(Type.getType(result).getOpcode(IRETURN));
        code.visitLabel(callServer);
        code.visitInsn(POP);
    }
}
