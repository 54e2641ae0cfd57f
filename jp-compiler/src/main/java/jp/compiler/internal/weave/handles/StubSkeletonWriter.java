package jp.compiler.internal.weave.handles;

import java.util.ArrayList;
import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import karmi.weaver.spi.bytecode.JvmTypes;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Writes the two ends of an operation's remote call, which drive the contexts with typed reads and writes. */
final class StubSkeletonWriter {
    private StubSkeletonWriter() {}

    /** The stub takes the way to the target and then the arguments, and runs the three phases. */
    static MethodInsnNode writeStub(ClassNode owner, String name, RemoteOperation operation, FieldInsnNode constant) {
        List<Type> parameters = new ArrayList<>(List.of(Abi.REFERENCE));
        for (int argument : operation.arguments()) {
            parameters.add(operation.types().get(argument));
        }
        String label =
                operation.label(i -> JvmTypes.isReference(operation.types().get(i)));
        CodeEmitter code = CodeEmitter.add(owner, CodeEmitter.PRIVATE_STATIC, name, operation.result(), parameters);
        int call = code.newLocal(Abi.INVOCATION);
        code.loadArg(0);
        code.emit(constant);
        code.push(label);
        code.emit(Abi.CALLS.call("open"));
        code.storeLocal(call);

        Label sending = code.mark();
        step(code, call, "openSendCall");
        for (int i = 1; i < parameters.size(); i++) {
            code.loadLocal(call);
            code.loadArg(i);
            code.emit(Abi.CLIENT.call("write" + JvmTypes.valueSuffix(parameters.get(i))));
        }
        step(code, call, "closeSendCall");

        Label receiving = code.mark();
        Label returned = code.newLabel();
        Label threw = code.newLabel();
        Label arrived = code.newLabel();
        step(code, call, "openReceiveResult");
        code.ifZCmp(CodeEmitter.EQ, threw);
        Type onWire = resultOnWire(operation);
        if (onWire.getSort() != Type.VOID) {
            step(code, call, "read" + JvmTypes.valueSuffix(onWire));
        }
        step(code, call, "closeReceiveResult");
        code.goTo(returned);
        code.mark(threw);
        code.loadLocal(call);
        code.emit(Abi.CALLS.call("thrown"));
        code.mark(arrived);

        code.emit(Abi.CALLS.call("arrived"));
        code.throwException();
        code.mark(returned);
        if (operation.pinsResult()) {
            code.loadArg(0);
            code.emit(Abi.CURSORS.call("adopt"));
        }
        code.castTo(operation.result());
        code.returnValue();
        giveUp(code, sending, receiving, call, false, label);
        giveUp(code, receiving, arrived, call, true, label);
        return code.call();
    }

    private static void step(CodeEmitter code, int call, String method) {
        code.loadLocal(call);
        code.emit(Abi.CLIENT.call(method));
    }

    private static void giveUp(CodeEmitter code, Label start, Label end, int call, boolean sent, String label) {
        code.catchException(start, end, Abi.THROWABLE);
        code.loadLocal(call);
        code.push(sent);
        code.push(label);
        code.emit(Abi.CALLS.call("failed"));
        code.throwException();
    }

    private static Type resultOnWire(RemoteOperation operation) {
        return operation.pinsResult() ? Type.LONG_TYPE : operation.result();
    }

    /** The skeleton takes the call's target and the server's context. */
    static MethodInsnNode writeSkeleton(ClassNode owner, String name, RemoteOperation operation) {
        CodeEmitter code = CodeEmitter.add(
                owner, CodeEmitter.PRIVATE_STATIC, name, Type.VOID_TYPE, List.of(Abi.OBJECT, Abi.SERVER));
        for (int i = 0; i < operation.operands().size(); i++) {
            Type type = operation.types().get(i);
            if (i == operation.target()) {
                loadTarget(code, operation.place());
            } else {
                serverStep(code, "read" + JvmTypes.valueSuffix(type));
            }
            code.castTo(type);
        }
        serverStep(code, "closeReceiveCall");
        operation.body().accept(code);
        if (operation.pinsResult()) {
            code.loadArg(0);
            code.emit(Abi.CURSORS.call("hold"));
        }
        serverStep(code, "openSendResult");
        Type onWire = resultOnWire(operation);
        if (onWire.getSort() != Type.VOID) {
            code.loadArg(1);
            code.swap(onWire, Abi.SERVER);
            code.emit(Abi.SERVED.call("write" + JvmTypes.valueSuffix(onWire)));
        }
        serverStep(code, "closeSendResult");
        code.returnValue();
        return code.call();
    }

    private static void loadTarget(CodeEmitter code, Place place) {
        code.loadArg(0);
        if (place.isCursor()) {
            code.push(place == Place.LAST_CURSOR);
            code.emit(Abi.CURSORS.call("open"));
        }
    }

    private static void serverStep(CodeEmitter code, String method) {
        code.loadArg(1);
        code.emit(Abi.SERVED.call(method));
    }
}
