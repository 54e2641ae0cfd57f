package jp.compiler.internal.copies.call;

import java.util.Set;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SourceSite;
import org.jspecify.annotations.Nullable;

/**
 * An operand of a call.
 *
 * @param constant its value, if that is a constant
 */
public record CallArgument(
        Set<AbstractValue> values,
        SourceSite site,
        @Nullable Object constant) {
    public CallArgument(Set<AbstractValue> values, SourceSite site) {
        this(values, site, null);
    }

    public CallArgument with(Set<AbstractValue> others) {
        return new CallArgument(others, site, constant);
    }
}
