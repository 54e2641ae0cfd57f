package karmi.reference.spi.plan;

import java.util.Arrays;
import java.util.List;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * One step of a plan. An operand is the index of an earlier step, or the inverted index of one of the plan's inputs: of its
 * targets where it is called, and of its values elsewhere.
 */
public sealed interface PlanStep {
    /** Makes a step's call by itself. It stays with the caller. */
    @FunctionalInterface
    interface Single {
        @Nullable
        Object call(Object target, @Nullable Object[] arguments) throws Throwable;
    }

    /**
     * What a step calls.
     *
     * @param hasElements whether the result is an array or an {@code Iterable}, which becomes an array for {@link Each}
     * @param single null at a server
     */
    record Callee(
            Operation operation,
            boolean hasElements,
            @Nullable Single single) {
        /** No server has this operation, so its step is always made by itself. */
        public static final Operation SINGLY = new Operation("a call that travels by itself");
    }

    /**
     * A call.
     *
     * @param live whether the caller wants the result
     * @param rules the first that matches an exception says what follows; with none, the plan breaks off
     */
    @SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
    record Call(Callee callee, int target, int[] arguments, boolean live, List<ExceptionRule> rules)
            implements PlanStep {
        int weight() {
            int weight = callee.operation.name().length() + arguments.length;
            for (ExceptionRule rule : rules) {
                weight += rule.exception().length() + 1;
            }
            return weight;
        }

        /** Compares what a server is told. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call that
                    && callee.operation.equals(that.callee.operation)
                    && callee.hasElements == that.callee.hasElements
                    && target == that.target
                    && live == that.live
                    && Arrays.equals(arguments, that.arguments)
                    && rules.equals(that.rules);
        }

        @Override
        public int hashCode() {
            return 31 * callee.operation.hashCode() + target;
        }
    }

    /**
     * Runs the next {@code length} steps for each element of its source, which is a call of the same loop or, outside all
     * loops, a value. To those steps, this one's result is the element.
     */
    record Each(int source, int length) implements PlanStep {}
}
