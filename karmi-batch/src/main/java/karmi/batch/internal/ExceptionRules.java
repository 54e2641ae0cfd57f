package karmi.batch.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import karmi.batch.ExceptionAction;
import karmi.reference.spi.plan.ExceptionRule;
import org.jspecify.annotations.Nullable;

/** An exception policy as it was when its batch began. It gives each call the rules that concern it. */
public final class ExceptionRules {
    /** Which exceptions of which calls an action is for. A null method means all. */
    public record Case(
            Class<? extends Throwable> exception, @Nullable String method, int index) {
        public static final int EVERY = -1;

        private int precision() {
            return method == null ? 0 : index == EVERY ? 1 : 2;
        }

        private int depth() {
            int depth = 0;
            for (Class<?> type = exception; type != null; type = type.getSuperclass()) {
                depth++;
            }
            return depth;
        }
    }

    private record Entry(Case when, ExceptionRule rule) {}

    /** The one that wins comes first. */
    private final List<Entry> entries = new ArrayList<>();

    /** The rules of every call, unless they depend on the call. */
    private final @Nullable List<ExceptionRule> uniform;

    /** Zero unless an action retries, since a server must then keep the arguments unchanged. */
    final int retries;

    public ExceptionRules(Map<Case, ExceptionAction> actions, int maxRetries) {
        actions.forEach((when, action) -> entries.add(new Entry(
                when, new ExceptionRule(when.exception.getName(), ExceptionRule.Action.valueOf(action.name())))));
        entries.sort(Comparator.<Entry>comparingInt(entry -> -entry.when.precision())
                .thenComparingInt(entry -> -entry.when.depth()));
        boolean retrying =
                actions.containsValue(ExceptionAction.REPEAT) || actions.containsValue(ExceptionAction.RESTART);
        retries = retrying ? maxRetries : 0;
        uniform = entries.isEmpty() || entries.get(0).when.method == null ? select("", 0) : null;
    }

    public static ExceptionRules always(ExceptionAction action) {
        return new ExceptionRules(
                action == ExceptionAction.BREAK
                        ? Map.of()
                        : Map.of(new Case(Throwable.class, null, Case.EVERY), action),
                0);
    }

    boolean dependsOnCall() {
        return uniform == null;
    }

    List<ExceptionRule> rulesFor(String method, int index) {
        return uniform != null ? uniform : select(method, index);
    }

    private List<ExceptionRule> select(String method, int index) {
        List<ExceptionRule> rules = new ArrayList<>();
        for (Entry entry : entries) {
            Case when = entry.when;
            if (when.method == null
                    || (when.method.equals(method) && (when.index == Case.EVERY || when.index == index))) {
                rules.add(entry.rule);
            }
        }
        return rules;
    }
}
