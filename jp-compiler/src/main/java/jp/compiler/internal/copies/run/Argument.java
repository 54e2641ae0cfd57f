package jp.compiler.internal.copies.run;

import java.util.Set;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import org.jspecify.annotations.Nullable;

/**
 * An operand of a call.
 *
 * @param constant its value, if that is a constant
 */
public record Argument(
        Set<Value> values, Site site, @Nullable Object constant) {
    public Argument(Set<Value> values, Site site) {
        this(values, site, null);
    }

    Argument with(Set<Value> others) {
        return new Argument(others, site, constant);
    }
}
