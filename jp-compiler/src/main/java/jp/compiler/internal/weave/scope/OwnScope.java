package jp.compiler.internal.weave.scope;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is a piece of code's own.
 *
 * @param selves the parameters, by slot, that hold its own remote object or an inner object of its own code
 * @param statics the remote class whose static code on node 0 it is, if any
 */
public record OwnScope(Set<Integer> selves, @Nullable String statics) {
    public static final OwnScope OUTSIDE = new OwnScope(Set.of(), null);
    public static final OwnScope THIS = new OwnScope(Set.of(0), null);
}
