package jp.compiler.internal.weave.handles;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Writes the smart handle of an operation. It tests where the target is. If that is elsewhere it calls the stub;
 * otherwise it copies what is not immutable, and runs the body directly. It holds the guard of an object that can move for
 * all of that, and starts again if the stub finds that the object has gone.
 */
final class SmartHandleWriter {
    private final MemberResolver resolver;

    SmartHandleWriter(MemberResolver resolver) {
        this.resolver = resolver;
    }

    void write(CodeEmitter code, RemoteOperation operation, MethodInsnNode stub) {
        boolean guarded = operation.place() == Place.OBJECT
                && resolver.canMove(operation.types().get(operation.target()));
        Label here = code.newLabel();
        Label again = code.mark();
        Hold hold = guarded ? new Hold(code, operation.target(), operation.effect()) : null;
        if (hold != null) {
            hold.enter();
        } else {
            findHome(code, operation);
        }
        code.dup();
        code.ifNull(here);
        Label sending = code.mark();
        for (int argument : operation.arguments()) {
            code.loadOperand(argument);
        }
        code.emit(stub);
        Label answered = code.mark();
        if (operation.place() != Place.NODE_ZERO && operation.place() != Place.CHOSEN) {
            code.loadOperand(operation.target());
            code.emit(operation.place() == Place.LAST_CURSOR ? Abi.CURSORS.call("spent") : Abi.CALLS.call("keep"));
        }
        code.returnValue();
        if (guarded) {
            code.catchException(sending, answered, Abi.MOVED);
            code.loadOperand(operation.target());
            code.emit(Abi.GUARDS.call("follow"));
            code.goTo(again);
        }
        code.mark(here);
        code.pop();
        runHere(code, operation, hold);
    }

    private static void findHome(CodeEmitter code, RemoteOperation operation) {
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

    private void runHere(CodeEmitter code, RemoteOperation operation, @Nullable Hold hold) {
        IntPredicate mutable = i -> i != operation.target()
                && !resolver.neverCopied(operation.types().get(i));
        String label = operation.label(mutable);
        if (hold != null) {
            hold.keep();
        }
        Label entered = code.mark();
        loadCopies(code, operation, mutable, label);
        Label start = code.mark();
        operation.body().accept(code);
        Label end = code.mark();
        Type result = operation.result();
        if (operation.pinsResult() && operation.target() >= 0) {
            code.loadOperand(operation.target());
            code.emit(Abi.CURSORS.call("tie"));
        } else if (!operation.pinsResult() && !resolver.neverCopied(result)) {
            code.push(label);
            code.emit(Abi.COPIES.call("result"));
            code.castTo(result);
        }
        Label done = code.mark();
        if (hold != null) {
            hold.leave();
        } else if (operation.place() == Place.LAST_CURSOR) {
            code.loadOperand(operation.target());
            code.emit(Abi.CURSORS.call("spent"));
        }
        code.returnValue();
        Label threw = code.mark();
        code.catchException(start, end, Abi.THROWABLE);
        code.emit(Abi.COPIES.call("thrown"));
        code.throwException();
        if (hold != null) {
            Label failed = code.mark();
            code.visitTryCatchBlock(entered, done, failed, null);
            code.visitTryCatchBlock(threw, failed, failed, null);
            hold.leave();
            code.throwException();
        }
    }

    /** A handle's use of its target's guard, and the two variables that this needs. */
    private record Hold(CodeEmitter code, int target, TargetEffect effect, int claimed, int held) {
        Hold(CodeEmitter code, int target, TargetEffect effect) {
            this(code, target, effect, code.newLocal(Type.INT_TYPE), code.newLocal(Abi.OBJECT));
        }

        /** Leaves the target's home on the stack. */
        void enter() {
            code.loadOperand(target);
            code.emit(effect.claim());
            code.dup();
            code.storeLocal(claimed);
            code.loadOperand(target);
            code.emit(effect.enter());
        }

        void keep() {
            code.loadOperand(target);
            code.emit(Abi.GUARDS.call("held"));
            code.storeLocal(held);
        }

        void leave() {
            code.loadLocal(claimed);
            code.loadLocal(held);
            code.emit(effect.leave());
        }
    }

    private static void loadCopies(CodeEmitter code, RemoteOperation operation, IntPredicate mutable, String label) {
        int[] copied = IntStream.of(operation.arguments()).filter(mutable).toArray();
        int graph = copied.length > 1 ? copyGraph(code, copied, label) : -1;
        int nextCopy = 0;
        for (int i = 0; i < operation.operands().size(); i++) {
            if (!mutable.test(i)) {
                code.loadOperand(i);
                if (i == operation.target() && operation.place().isCursor()) {
                    code.emit(Abi.CURSORS.call("valueOf"));
                }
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
    }

    private static int copyGraph(CodeEmitter code, int[] operands, String label) {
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
