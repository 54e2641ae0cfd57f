package jp.compiler.internal.weave.handles;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jp.compiler.internal.bytecode.CodeEmitter;
import org.objectweb.asm.Type;

/**
 * Something that runs where its target is, with copies of its operands: a method, a {@code new}, or part of a path.
 *
 * @param name unique in its companion, and the same on every node
 * @param title what messages call it
 * @param target the index of the operand that says where it runs, or -1 for node 0
 * @param body takes all operands from the stack, and leaves the result
 */
public record RemoteOperation(
        String name,
        String title,
        Place place,
        List<Operand> operands,
        int target,
        Type result,
        boolean pinsResult,
        TargetEffect effect,
        Consumer<CodeEmitter> body) {

    /** What the target operand is. */
    public enum Place {
        /** A remote object. */
        OBJECT,
        /** There is none: the operation uses a remote class's statics. */
        NODE_ZERO,
        /** The boxed value of an {@code @at} comment, or null. */
        CHOSEN,
        /** A cursor, from which more steps will follow. */
        CURSOR,
        /** A cursor at its last use. */
        LAST_CURSOR;

        boolean isCursor() {
            return this == CURSOR || this == LAST_CURSOR;
        }
    }

    public record Operand(String name, Type type) {
        /** A method's parameters, with their names as far as those are known. */
        static List<Operand> named(String descriptor, List<String> names) {
            Type[] types = Type.getArgumentTypes(descriptor);
            return IntStream.range(0, types.length)
                    .mapToObj(i -> new Operand(i < names.size() ? names.get(i) : "argument", types[i]))
                    .toList();
        }
    }

    public List<Type> types() {
        return operands.stream().map(Operand::type).toList();
    }

    /** The indices of the operands that travel. */
    int[] arguments() {
        return IntStream.range(0, operands.size()).filter(i -> i != target).toArray();
    }

    /** See {@code jp.gen.Calls}. */
    String label(IntPredicate named) {
        return IntStream.of(arguments())
                .filter(named)
                .mapToObj(i -> operands.get(i).name())
                .collect(Collectors.joining(",", title + ":", ""));
    }
}
