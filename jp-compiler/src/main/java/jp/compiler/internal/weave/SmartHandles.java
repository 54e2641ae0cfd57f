package jp.compiler.internal.weave;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import jp.compiler.internal.weave.RemoteOperation.Place;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Writes the smart handle of an operation. It tests where the target is. If that is elsewhere it calls the stub;
 * otherwise it copies what is not immutable, and runs the body directly.
 */
final class SmartHandles {
    private final Linker linker;

    SmartHandles(Linker linker) {
        this.linker = linker;
    }

    void write(Emitter code, RemoteOperation operation, MethodInsnNode stub) {
        Label here = code.newLabel();
        findHome(code, operation);
        code.dup();
        code.ifNull(here);
        for (int argument : operation.arguments()) {
            code.loadOperand(argument);
        }
        code.emit(stub);
        if (operation.place() != Place.NODE_ZERO && operation.place() != Place.CHOSEN) {
            code.loadOperand(operation.target());
            code.emit(operation.place() == Place.LAST_CURSOR ? Abi.CURSORS.call("spent") : Abi.CALLS.call("keep"));
        }
        code.returnValue();
        code.mark(here);
        code.pop();
        runHere(code, operation);
    }

    private static void findHome(Emitter code, RemoteOperation operation) {
        if (operation.place() != Place.NODE_ZERO) {
            code.loadOperand(operation.target());
        }
        switch (operation.place()) {
            case OBJECT -> code.emit(Abi.CALLS.call("homeOf"));
            case NODE_ZERO -> code.emit(Abi.CALLS.call("homeOfStatics"));
            case CURSOR, LAST_CURSOR -> code.emit(Abi.CURSORS.call("homeOf"));
            case CHOSEN -> {
                code.push(operation.result());
                code.emit(Abi.CALLS.call("homeOfNew"));
            }
        }
    }

    private void runHere(Emitter code, RemoteOperation operation) {
        IntPredicate mutable = i ->
                i != operation.target() && !linker.neverCopied(operation.types().get(i));
        int[] copied = IntStream.of(operation.arguments()).filter(mutable).toArray();
        String label = operation.label(mutable);
        int graph = copied.length > 1 ? copyGraph(code, copied, label) : -1;
        int nextCopy = 0;
        for (int i = 0; i < operation.operands().size(); i++) {
            if (!mutable.test(i)) {
                code.loadOperand(i);
                continue;
            }
            if (graph < 0) {
                code.loadOperand(i);
                code.push(label);
                code.emit(Abi.COPIES.call("argument"));
            } else {
                code.loadLocal(graph);
                code.push(nextCopy++);
                code.arrayLoad(Abi.OBJECT);
            }
            code.castTo(operation.types().get(i));
        }
        Label start = code.mark();
        operation.body().accept(code);
        Label end = code.mark();
        Type result = operation.result();
        if (!operation.pinsResult() && !linker.neverCopied(result)) {
            code.push(label);
            code.emit(Abi.COPIES.call("result"));
            code.castTo(result);
        }
        code.returnValue();
        code.catchException(start, end, Abi.THROWABLE);
        code.emit(Abi.COPIES.call("thrown"));
        code.throwException();
    }

    private static int copyGraph(Emitter code, int[] operands, String label) {
        code.push(operands.length);
        code.newArray(Abi.OBJECT);
        for (int i = 0; i < operands.length; i++) {
            code.dup();
            code.push(i);
            code.loadOperand(operands[i]);
            code.arrayStore(Abi.OBJECT);
        }
        int graph = code.newLocal(Abi.OBJECTS);
        code.dup();
        code.storeLocal(graph);
        code.push(label);
        code.emit(Abi.COPIES.call("arguments"));
        return graph;
    }
}
