package jp.compiler.internal.weave;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is a piece of code's own.
 *
 * @param selves the parameters, by slot, that hold its own remote object or an inner object of its own code
 * @param statics the remote class whose static code on node 0 it is, if any
 */
record Scope(Set<Integer> selves, @Nullable String statics) {
    static final Scope OUTSIDE = new Scope(Set.of(), null);
    static final Scope THIS = new Scope(Set.of(0), null);
}
