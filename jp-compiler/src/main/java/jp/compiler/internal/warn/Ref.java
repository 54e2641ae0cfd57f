package jp.compiler.internal.warn;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * A root and the steps from it, such as {@code this.grid[][]}. It names a variable, and also the object that the
 * variable held when the body began. Equal paths are one object.
 */
final class Ref {
    private static final int MAX_DEPTH = 6;

    enum Kind {
        THIS,
        PARAMETER,
        STATIC,
        /** An object that the body or one of its callees made. */
        NEW,
        /** A remote object, of which only the class matters. */
        REMOTE,
        /** A remote object's field, as outside code reaches it. */
        PATH,
        /** A copy of what a remote object holds. */
        COPY
    }

    /** The other steps are elements: a field, a captured variable, or the class of an enclosing instance. */
    enum Step {
        /** Any element of an array or a container. */
        ELEMENT,
        /** Is read when the object and all that it reaches are. */
        ALL,
        /** Is written when the object is used as a lock. */
        MONITOR,
        /** Is written when unknown code may change the object. */
        UNKNOWN
    }

    final Ref root;
    final Kind kind;
    final @Nullable Ref parent;
    final @Nullable Object step;

    /** At a root: its variable, a new object's class, or the member that a copy came from, as far as that is known. */
    final @Nullable Element element;

    /** The expression that gave a copy. */
    String label = "";

    /** Whether this root came out of a remote object. */
    boolean arrived;

    /** The code of a lambda or an anonymous object. */
    @Nullable
    Body closure;

    private final int depth;
    private final Map<Object, Ref> children = new HashMap<>(4);

    Ref(Kind kind, @Nullable Element element) {
        this.root = this;
        this.kind = kind;
        this.parent = null;
        this.step = null;
        this.element = element;
        this.depth = 0;
    }

    private Ref(Ref parent, Object step) {
        this.root = parent.root;
        this.kind = parent.kind;
        this.parent = parent;
        this.step = step;
        this.element = null;
        this.depth = parent.depth + 1;
    }

    static Ref copyOf(@Nullable Element member, String label) {
        Ref copy = new Ref(Kind.COPY, member);
        copy.label = label;
        copy.arrived = true;
        return copy;
    }

    /** A value from a remote object, which that object does not keep. */
    static Ref arrival() {
        Ref object = new Ref(Kind.NEW, null);
        object.arrived = true;
        return object;
    }

    /** Another root like this one, for another call of the body that made it. */
    Ref twin() {
        Ref twin = new Ref(kind, element);
        twin.label = label;
        twin.arrived = arrived;
        twin.closure = closure;
        return twin;
    }

    /** A field that is already on the path leads back there, so that linked structures have few paths. */
    Ref child(Object next) {
        if (next instanceof Element) {
            for (Ref above = this; above != null; above = above.parent) {
                if (next.equals(above.step)) {
                    return above;
                }
            }
        }
        if (depth >= MAX_DEPTH && (next == Step.ELEMENT || next instanceof Element)) {
            return this;
        }
        Ref child = children.get(next);
        if (child == null) {
            child = new Ref(this, next);
            children.put(next, child);
        }
        return child;
    }

    /** Whether the body's callers can name it too. */
    boolean isShared() {
        return kind == Kind.THIS || kind == Kind.PARAMETER || kind == Kind.STATIC;
    }

    /** Whether writing here changes data, as against taking a lock or meeting unknown code. */
    boolean isData() {
        return step != Step.MONITOR && step != Step.UNKNOWN;
    }

    boolean startsWith(@Nullable Ref prefix) {
        for (Ref above = this; above != null; above = above.parent) {
            if (above == prefix) {
                return true;
            }
        }
        return false;
    }

    boolean isSeenBy(Ref read) {
        return read == this || (read.step == Step.ALL && read.parent != this && startsWith(read.parent));
    }

    /** The same steps as lead here from a prefix, taken from another start. */
    Ref moved(Ref prefix, Ref start) {
        return this == prefix || parent == null || step == null
                ? start
                : parent.moved(prefix, start).child(step);
    }

    /** Whether one of the steps passes a test. */
    boolean hasStep(Predicate<Object> test) {
        return parent != null && step != null && (test.test(step) || parent.hasStep(test));
    }

    int elementSteps() {
        return parent == null ? 0 : parent.elementSteps() + (step == Step.ELEMENT ? 1 : 0);
    }
}
