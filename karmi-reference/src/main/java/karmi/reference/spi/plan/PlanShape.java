package karmi.reference.spi.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan without its inputs. Every shape is well formed: the constructor throws {@link IllegalArgumentException} otherwise.
 *
 * @param targets how many inputs are called
 * @param values how many inputs are passed or iterated
 * @param retries how often one call may be repeated, and how often the plan may restart
 */
public record PlanShape(List<PlanStep> steps, int targets, int values, int retries, int flags) {
    public static final int MOST_RETRIES = 1000;

    /** An argument that refers to an object of the server is that object, even where a single call would pass a stub. */
    public static final int KEEPS_IDENTITY = 1;

    /** The values of different steps may share objects, so the server copies them for each call. */
    public static final int SHARES_VALUES = 2;

    /** Every result counts as live. */
    public static final int RETURNS_ALL = 4;

    /** It is cut from a longer plan, which only the caller can restart. */
    public static final int PARTIAL = 8;

    private static final int OUTSIDE = -1;

    public PlanShape {
        require(targets >= 0 && values >= 0, "a count of inputs is negative");
        require(retries >= 0 && retries <= MOST_RETRIES, "its bound on retries is not from 0 to 1000");
        require(flags >= 0 && flags < 2 * PARTIAL, "it has an unknown flag");
        // For each step, the loop in whose body its result can be used.
        int[] scopes = new int[steps.size()];
        int[] outer = new int[steps.size()];
        int loop = OUTSIDE;
        for (int i = 0; i < scopes.length; i++) {
            while (loop != OUTSIDE && i == endOf(loop, steps)) {
                loop = outer[loop];
            }
            if (steps.get(i) instanceof PlanStep.Call call) {
                require(!call.callee().operation().equals(CallPlan.OPERATION), "a step is a plan");
                checkOperand(call.target(), targets, i, scopes, steps);
                for (int argument : call.arguments()) {
                    checkOperand(argument, values, i, scopes, steps);
                }
                scopes[i] = loop;
            } else if (steps.get(i) instanceof PlanStep.Each each) {
                int source = each.source();
                checkOperand(source, values, i, scopes, steps);
                require(each.length() >= 0 && each.length() < endOf(loop, steps) - i, "a loop ends too late");
                // So the work between two calls is linear: no loop can run again without a new call.
                require(
                        source < 0 ? loop == OUTSIDE : scopes[source] == loop && hasElements(steps.get(source)),
                        "a loop has no elements of its own");
                outer[i] = loop;
                scopes[i] = i;
                loop = i;
            }
        }
    }

    /** For {@link karmi.reference.internal.ShapeCache}. */
    public int weight() {
        long weight = 0;
        for (PlanStep step : steps) {
            weight += step instanceof PlanStep.Call call ? call.weight() : 1;
        }
        return (int) Math.min(weight, Integer.MAX_VALUE);
    }

    // The methods that a record gets by itself take tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlanShape that
                && targets == that.targets
                && values == that.values
                && retries == that.retries
                && flags == that.flags
                && steps.equals(that.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private static boolean hasElements(PlanStep step) {
        return step instanceof PlanStep.Call call && call.callee().hasElements();
    }

    private static int endOf(int loop, List<PlanStep> steps) {
        return loop == OUTSIDE ? steps.size() : loop + 1 + ((PlanStep.Each) steps.get(loop)).length();
    }

    private static void checkOperand(int operand, int inputs, int step, int[] scopes, List<PlanStep> steps) {
        if (operand < 0) {
            require(~operand < inputs, "a step uses an input that is missing");
        } else {
            require(operand < step, "a step uses a result before it is there");
            require(step < endOf(scopes[operand], steps), "a step uses a result of a loop that has ended");
        }
    }

    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
