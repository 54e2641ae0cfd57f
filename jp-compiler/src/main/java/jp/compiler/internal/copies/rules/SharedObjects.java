package jp.compiler.internal.copies.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Copy;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.text.Difference;
import org.jspecify.annotations.Nullable;

/** Finds the arguments whose class exists to be shared between threads, and names what to use in their place. */
public final class SharedObjects {
    private static final int MOST_DEPTH = 3;

    private record Sent(Instance original, Site site, String receiver) {}

    /** The collections that {@code Collections.synchronizedList} and its kin have wrapped. */
    public final Set<Instance> wrapped = new HashSet<>();

    private final Program program;
    private final Index index;
    private final Kinds kinds;
    private final Heap heap;
    private final Set<Sent> sent = new LinkedHashSet<>();

    public SharedObjects(Program program, Index index, Kinds kinds, Heap heap) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
        this.heap = heap;
    }

    /** An object that is made for the call has no original that anyone could use. */
    public void sent(Set<Value> argument, Copy copy) {
        Set<Value> level = argument;
        for (int depth = 0; depth < MOST_DEPTH; depth++) {
            Set<Value> containers = new LinkedHashSet<>();
            for (Instance object : Value.objects(level)) {
                if (object.isCopied() && !object.isArray() && (depth > 0 || !copy.isMadeForCall)) {
                    sent.add(new Sent(object.original, copy.site, Objects.requireNonNull(copy.receiver)));
                }
                if (object.isCopied() && (object.isArray() || kinds.isContainer(object.type))) {
                    containers.add(object);
                }
            }
            level = heap.peek(containers, Slot.ELEMENT);
        }
    }

    /** Where the run has seen all that is done with an atomic or a collection, only a missed change counts. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        Set<Instance> contended = heap.contended();
        for (Sent argument : sent) {
            Instance object = argument.original;
            TypeElement type = program.classOf(object.type);
            if (type == null || (object.isExact && !contended.contains(object) && !kinds.isSynchronizer(object.type))) {
                continue;
            }
            String replacement =
                    wrapped.contains(object) ? "a jp.sync.RemoteQueue for a queue" : kinds.replacementOf(object.type);
            String signal = signalIn(type);
            Site site = argument.site;
            if (replacement != null) {
                findings.add(Finding.of(
                        site,
                        Difference.COPIED_SYNCHRONIZER,
                        argument.receiver,
                        site.quote(),
                        type.getSimpleName(),
                        replacement));
            } else if (signal != null) {
                findings.add(Finding.of(site, Difference.COPIED_SIGNAL, argument.receiver, site.quote(), signal));
            }
        }
        return findings;
    }

    /** How threads signal each other through an object of one of the program's classes, if they do. */
    private @Nullable String signalIn(TypeElement type) {
        for (TypeElement above : Kinds.lineage(type)) {
            for (Element member : index.classes.containsKey(above) ? above.getEnclosedElements() : List.<Element>of()) {
                if (member.getModifiers().contains(Modifier.VOLATILE) && !Program.isStatic(member)) {
                    return "its volatile field " + member.getSimpleName();
                }
            }
            if (index.waiting.contains(above)) {
                return "wait and notify";
            }
        }
        return null;
    }
}
