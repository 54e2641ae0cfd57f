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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyEvent;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/** Finds the arguments whose class exists to be shared between threads, and names what to use in their place. */
public final class SharedObjectRule {
    private static final int MOST_DEPTH = 3;

    private record Sent(SimulatedObject original, SourceSite site, String receiver) {}

    /** The collections that {@code Collections.synchronizedList} and its kin have wrapped. */
    public final Set<SimulatedObject> wrapped = new HashSet<>();

    private final ProgramModel program;
    private final ProgramIndex index;
    private final CopyKinds kinds;
    private final SimulatedHeap heap;
    private final Set<Sent> sent = new LinkedHashSet<>();

    public SharedObjectRule(ProgramModel program, ProgramIndex index, CopyKinds kinds, SimulatedHeap heap) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
        this.heap = heap;
    }

    /** An object that is made for the call has no original that anyone could use. */
    public void sent(Set<AbstractValue> argument, CopyEvent copy) {
        Set<AbstractValue> level = argument;
        for (int depth = 0; depth < MOST_DEPTH; depth++) {
            Set<AbstractValue> containers = new LinkedHashSet<>();
            for (SimulatedObject object : AbstractValue.objects(level)) {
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
    public List<CopyFinding> findings() {
        List<CopyFinding> findings = new ArrayList<>();
        Set<SimulatedObject> contended = heap.contended();
        for (Sent argument : sent) {
            SimulatedObject object = argument.original;
            TypeElement type = program.classOf(object.type);
            if (type == null || (object.isExact && !contended.contains(object) && !kinds.isSynchronizer(object.type))) {
                continue;
            }
            String replacement =
                    wrapped.contains(object) ? "a jp.sync.RemoteQueue for a queue" : kinds.replacementOf(object.type);
            String signal = signalIn(type);
            SourceSite site = argument.site;
            if (replacement != null) {
                findings.add(CopyFinding.of(
                        site,
                        DifferenceWarning.COPIED_SYNCHRONIZER,
                        argument.receiver,
                        site.quote(),
                        type.getSimpleName(),
                        replacement));
            } else if (signal != null) {
                findings.add(
                        CopyFinding.of(site, DifferenceWarning.COPIED_SIGNAL, argument.receiver, site.quote(), signal));
            }
        }
        return findings;
    }

    /** How threads signal each other through an object of one of the program's classes, if they do. */
    private @Nullable String signalIn(TypeElement type) {
        for (TypeElement above : CopyKinds.lineage(type)) {
            for (Element member : index.classes.containsKey(above) ? above.getEnclosedElements() : List.<Element>of()) {
                if (member.getModifiers().contains(Modifier.VOLATILE) && !ProgramModel.isStatic(member)) {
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
