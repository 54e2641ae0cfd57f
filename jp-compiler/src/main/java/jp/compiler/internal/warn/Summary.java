package jp.compiler.internal.warn;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a body and its callees would do in plain Java to what its callers can name. */
final class Summary {
    private static final int MAX_EFFECTS = 100;
    private static final int MAX_STORES = 40;

    final Set<Ref> reads = new LinkedHashSet<>();

    final Map<Ref, Write> writes = new LinkedHashMap<>();

    final Heap heap = new Heap();
    Set<Ref> result = Set.of();

    /** The objects that it passes to remote calls. */
    final Set<Ref> shipped = new LinkedHashSet<>();

    /** Changes that went to a copy, and that nothing has missed so far. */
    final List<Handover.Part> lost = new ArrayList<>();

    /** What remote objects have kept a copy of, and read later. */
    final List<Handover.Part> kept = new ArrayList<>();

    boolean waits;
    boolean createsRemote;

    void read(Ref variable) {
        if (variable.isShared() && variable.parent != null && reads.size() < MAX_EFFECTS) {
            reads.add(variable);
        }
    }

    void write(Ref variable, Write write) {
        if (variable.isShared() && writes.size() < MAX_EFFECTS) {
            Write known = writes.get(variable);
            if (known == null || write.kind().compareTo(known.kind()) > 0) {
                writes.put(variable, write);
            }
        }
    }

    /** A measure of the work that a replay takes. */
    int size() {
        return reads.size() + writes.size() + 4 * heap.stored.size();
    }

    /** Drops the stores into objects that do not outlive the call. */
    void prune() {
        List<Ref> visible = new ArrayList<>(result);
        for (Ref variable : heap.stored.keySet()) {
            if (variable.isShared()) {
                visible.add(variable.root);
            }
        }
        Set<Ref> roots = new LinkedHashSet<>();
        for (Ref object : heap.reach(visible)) {
            roots.add(object.root);
        }
        heap.stored.keySet().removeIf(variable -> !roots.contains(variable.root));
        if (heap.stored.size() > MAX_STORES) {
            List<Ref> variables = new ArrayList<>(heap.stored.keySet());
            variables.subList(MAX_STORES, variables.size()).forEach(heap.stored::remove);
        }
    }
}
