package karmi.reference.spi.plan;

import java.util.ArrayList;
import java.util.List;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** A shape with its inputs. Primitives are boxed, and any input can be a {@link StepFailure}. */
public record CallPlan(PlanShape shape, List<@Nullable Object> targets, List<@Nullable Object> values) {
    /** A dispatcher answers this name through {@code MultiCallOperations}. */
    public static final String NAME = "a plan of calls";

    /** Its target is that of the first call, so the server turns away unread what it would turn away as a single call. */
    public static final Operation OPERATION = new Operation(NAME);

    /** Collects one plan. The methods give operands. */
    public static final class Builder {
        private final List<PlanStep> steps = new ArrayList<>();
        private final List<@Nullable Object> targets = new ArrayList<>(2);
        private final List<@Nullable Object> values = new ArrayList<>();

        public int target(@Nullable Object target) {
            if (targets.isEmpty() || targets.get(targets.size() - 1) != target) {
                targets.add(target);
            }
            return ~(targets.size() - 1);
        }

        public int value(@Nullable Object value) {
            values.add(value);
            return ~(values.size() - 1);
        }

        public int add(PlanStep step) {
            steps.add(step);
            return steps.size() - 1;
        }

        /** Makes a loop's body of all the steps that have been added since it was. */
        public void endLoop(int each) {
            steps.set(each, new PlanStep.Each(((PlanStep.Each) steps.get(each)).source(), steps.size() - each - 1));
        }

        public int size() {
            return steps.size();
        }

        public CallPlan build(int retries, int flags) {
            return new CallPlan(new PlanShape(steps, targets.size(), values.size(), retries, flags), targets, values);
        }
    }
}
