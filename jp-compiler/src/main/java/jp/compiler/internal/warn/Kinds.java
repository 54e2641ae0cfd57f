package jp.compiler.internal.warn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.classfile.PathRules;
import org.jspecify.annotations.Nullable;

/** Sorts types by what a copy does to their values. */
final class Kinds {
    private static final String CONCURRENT = "java.util.concurrent.";

    private static final List<String> LOCKS = List.of(
            CONCURRENT + "locks.Lock",
            CONCURRENT + "locks.ReadWriteLock",
            CONCURRENT + "locks.StampedLock",
            CONCURRENT + "locks.Condition",
            CONCURRENT + "locks.AbstractOwnableSynchronizer");

    private static final List<String> BARRIERS = List.of(CONCURRENT + "CyclicBarrier", CONCURRENT + "Phaser");

    private static final List<String> OTHER_SYNCHRONIZERS = List.of(
            CONCURRENT + "CountDownLatch",
            CONCURRENT + "Semaphore",
            CONCURRENT + "Exchanger",
            CONCURRENT + "CompletableFuture");

    private static final List<String> TASKS =
            List.of("java.lang.Runnable", CONCURRENT + "Callable", CONCURRENT + "ForkJoinTask");

    private static final List<String> CONTAINERS = List.of(
            "java.util.Collection",
            "java.util.Map",
            "java.util.Map.Entry",
            "java.util.Iterator",
            "java.util.Optional",
            "java.util.stream.BaseStream",
            "java.util.BitSet",
            "java.util.Random",
            "java.util.SplittableRandom",
            "java.util.Date",
            "java.util.Calendar",
            "java.util.StringJoiner",
            "java.lang.StringBuilder",
            "java.lang.StringBuffer",
            "java.io.ByteArrayOutputStream",
            "java.io.StringWriter",
            "java.nio.Buffer");

    private final Program program;
    private final Map<TypeElement, Boolean> copied = new HashMap<>();

    Kinds(Program program) {
        this.program = program;
    }

    /** A class and its superclasses, upwards. */
    static List<TypeElement> lineage(TypeElement type) {
        List<TypeElement> lineage = new ArrayList<>(List.of(type));
        TypeMirror above = type.getSuperclass();
        while (above.getKind() == TypeKind.DECLARED) {
            TypeElement next = (TypeElement) ((DeclaredType) above).asElement();
            lineage.add(next);
            above = next.getSuperclass();
        }
        return lineage;
    }

    static boolean inherits(TypeElement type, TypeElement superclass) {
        return type.equals(superclass)
                || (type.getSuperclass() instanceof DeclaredType above
                        && inherits((TypeElement) above.asElement(), superclass));
    }

    static boolean isJdk(@Nullable Element element) {
        return element instanceof TypeElement type
                && (type.getQualifiedName().toString().startsWith("java.")
                        || type.getQualifiedName().toString().startsWith("javax."));
    }

    /** Whether a call may copy a value of this type. */
    boolean isCopied(@Nullable TypeMirror type) {
        TypeElement element = program.classOf(type);
        if (element == null) {
            return type != null && type.getKind() == TypeKind.ARRAY;
        }
        Boolean known = copied.get(element);
        if (known == null) {
            known = !program.isNeverCopied(element.asType());
            copied.put(element, known);
        }
        return known;
    }

    private boolean isAny(@Nullable TypeMirror type, List<String> names) {
        for (String name : names) {
            if (program.isSubtype(type, name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the JDK's methods of this type act on contents that {@link Ref.Step#ELEMENT} can stand for. */
    boolean isContainer(@Nullable TypeMirror type) {
        return isAny(type, CONTAINERS) || isFrom(type, CONCURRENT + "atomic.");
    }

    boolean isLock(@Nullable TypeMirror type) {
        return isAny(type, LOCKS);
    }

    boolean isSynchronizer(@Nullable TypeMirror type) {
        return isLock(type) || isAny(type, BARRIERS) || isAny(type, OTHER_SYNCHRONIZERS);
    }

    boolean isTask(@Nullable TypeMirror type) {
        return isAny(type, TASKS);
    }

    boolean isFunction(TypeElement type) {
        return isJdk(type) && (isTask(type.asType()) || isFrom(type.asType(), "java.util.function."));
    }

    boolean isLazy(@Nullable TypeMirror type) {
        return isAny(type, PathRules.LAZY_TYPES);
    }

    /** What to use in place of a JDK class that exists to be shared by threads; null for any other type. */
    @Nullable
    String replacementOf(@Nullable TypeMirror type) {
        if (program.isRemote(type)) {
            return null;
        }
        if (isAny(type, LOCKS)) {
            return "a jp.sync.RemoteLock";
        }
        if (isAny(type, BARRIERS)) {
            return "a jp.sync.Barrier";
        }
        if (program.isSubtype(type, CONCURRENT + "CountDownLatch")) {
            return "a jp.sync.RemoteLatch";
        }
        if (isSynchronizer(type)) {
            return "a jp.sync.RemoteQueue or RemoteLock";
        }
        if (isFrom(type, CONCURRENT + "atomic.")) {
            return "a jp.sync.RemoteCounter for a number";
        }
        boolean collection =
                program.isSubtype(type, "java.util.Collection") || program.isSubtype(type, "java.util.Map");
        return collection && isFrom(type, CONCURRENT) ? "a jp.sync.RemoteQueue for a queue" : null;
    }

    private boolean isFrom(@Nullable TypeMirror type, String prefix) {
        TypeElement element = program.classOf(type);
        if (element != null) {
            for (TypeElement above : lineage(element)) {
                if (above.getQualifiedName().toString().startsWith(prefix)) {
                    return true;
                }
            }
        }
        return false;
    }
}
