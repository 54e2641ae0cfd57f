package jp.compiler.internal.copies.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import org.jspecify.annotations.Nullable;

/** Sorts types by what a copy does to their values. */
public final class CopyKinds {
    public static final String CONCURRENT = "java.util.concurrent.";
    public static final String GENERATOR = "java.util.random.RandomGenerator";

    private static final List<String> LOCKS = List.of(
            CONCURRENT + "locks.Lock",
            CONCURRENT + "locks.ReadWriteLock",
            CONCURRENT + "locks.StampedLock",
            CONCURRENT + "locks.Condition",
            CONCURRENT + "locks.AbstractOwnableSynchronizer");

    private static final List<String> BARRIERS = List.of(CONCURRENT + "CyclicBarrier", CONCURRENT + "Phaser");

    private static final List<String> OTHER_SYNCHRONIZERS =
            List.of(CONCURRENT + "CountDownLatch", CONCURRENT + "Semaphore", CONCURRENT + "Exchanger");

    private static final List<String> CONTAINERS = List.of(
            "java.lang.Iterable",
            "java.util.Map",
            "java.util.Dictionary",
            "java.util.Map.Entry",
            "java.util.Iterator",
            "java.util.Enumeration",
            "java.util.Spliterator",
            "java.util.Optional",
            "java.util.stream.BaseStream",
            "java.lang.ref.Reference",
            "java.nio.Buffer");

    private static final List<String> UNCOPYABLE = List.of(
            "java.lang.Thread",
            "java.lang.ThreadLocal",
            "java.lang.ScopedValue",
            "java.lang.ClassLoader",
            "java.lang.Process",
            "java.net.Socket",
            "java.net.ServerSocket",
            "java.net.DatagramSocket",
            "java.io.FileInputStream",
            "java.io.FileOutputStream",
            "java.io.RandomAccessFile",
            "java.io.BufferedReader",
            "java.io.BufferedWriter",
            "java.io.InputStreamReader",
            "java.io.OutputStreamWriter",
            "java.io.PrintStream",
            "java.io.PrintWriter",
            "java.nio.channels.FileChannel",
            "java.nio.channels.SelectableChannel",
            "java.util.Scanner",
            "java.util.Timer",
            "java.util.regex.Matcher",
            "java.util.stream.BaseStream",
            "java.util.Formatter",
            "java.util.StringTokenizer",
            "java.util.WeakHashMap",
            "java.util.zip.CRC32",
            "java.util.zip.Deflater",
            "java.util.zip.Inflater",
            "java.lang.ref.Reference",
            "java.lang.reflect.Method",
            "java.awt.image.BufferedImage",
            "java.security.MessageDigest",
            CONCURRENT + "FutureTask",
            CONCURRENT + "ExecutorService");

    private final ProgramModel program;
    private final Map<TypeElement, Optional<ExecutableElement>> functions = new HashMap<>();

    public CopyKinds(ProgramModel program) {
        this.program = program;
    }

    /** A class and its superclasses, upwards. */
    public static List<TypeElement> lineage(TypeElement type) {
        List<TypeElement> lineage = new ArrayList<>(List.of(type));
        for (TypeElement below = type; below.getSuperclass() instanceof DeclaredType above; ) {
            below = (TypeElement) above.asElement();
            lineage.add(below);
        }
        return lineage;
    }

    public static boolean isJdk(@Nullable Element element) {
        return element instanceof TypeElement type
                && JdkChangeHeuristics.isJdk(type.getQualifiedName().toString());
    }

    public boolean isAny(@Nullable TypeMirror type, List<String> names) {
        for (String name : names) {
            if (program.isSubtype(type, name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the JDK's methods of this type hand out what it holds. */
    public boolean isContainer(@Nullable TypeMirror type) {
        return (isAny(type, CONTAINERS) && !program.isSubtype(type, "java.nio.file.Path"))
                || isFrom(type, CONCURRENT + "atomic.");
    }

    public boolean isSynchronizer(@Nullable TypeMirror type) {
        return isAny(type, LOCKS) || isAny(type, BARRIERS) || isAny(type, OTHER_SYNCHRONIZERS);
    }

    public boolean isLazy(@Nullable TypeMirror type) {
        return isAny(type, PathRules.LAZY_TYPES);
    }

    /** Whether no object of this type, or of a subclass in the JDK, can be copied. */
    public boolean isUncopyable(@Nullable TypeMirror type) {
        return isAny(type, UNCOPYABLE) && isJdk(program.classOf(type));
    }

    /** What to use in place of a JDK class that exists to be shared by threads; null for any other type. */
    public @Nullable String replacementOf(@Nullable TypeMirror type) {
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
        return isContainer(type) && isFrom(type, CONCURRENT) ? "a jp.sync.RemoteQueue for a queue" : null;
    }

    /** Whether the type or a superclass has a qualified name that starts so. */
    public boolean isFrom(@Nullable TypeMirror type, String prefix) {
        TypeElement element = program.classOf(type);
        return element != null
                && lineage(element).stream()
                        .anyMatch(above -> above.getQualifiedName().toString().startsWith(prefix));
    }

    /** The one abstract method of a functional interface. */
    public @Nullable ExecutableElement functionOf(@Nullable TypeMirror type) {
        TypeElement element = program.classOf(type);
        if (element == null || !element.getKind().isInterface()) {
            return null;
        }
        return functions.computeIfAbsent(element, program::functionOf).orElse(null);
    }

    /** Those of the values that an expression of this type can have. A view of a container is the container here. */
    public Set<AbstractValue> narrow(Set<AbstractValue> values, @Nullable TypeMirror type) {
        Set<AbstractValue> fitting = values;
        for (AbstractValue value : type == null ? Set.<AbstractValue>of() : values) {
            if (type != null && value instanceof SimulatedObject object && !fits(object, type)) {
                fitting = new LinkedHashSet<>(fitting);
                fitting.remove(value);
            }
        }
        return fitting;
    }

    private boolean fits(SimulatedObject object, TypeMirror type) {
        TypeElement wanted = program.classOf(type);
        TypeElement actual = program.classOf(object.type);
        if (wanted == null) {
            return type instanceof ArrayType array
                    && (object.type instanceof ArrayType other
                            ? mayBeSame(array.getComponentType(), other.getComponentType())
                            : ProgramModel.isNamed(actual, "java.lang.Object")
                                    || program.isSubtype(object.type, "java.nio.Buffer"));
        }
        if (actual == null) {
            return isContainer(type) ? isJdk(wanted) : ProgramModel.isNamed(wanted, "java.lang.Object");
        }
        if (program.supertypes(actual).contains(wanted)) {
            return true;
        }
        if (isSynchronizer(type) && isSynchronizer(object.type) && isJdk(wanted)) {
            return true;
        }
        if (isJdk(wanted) && wanted.getKind().isInterface()) {
            return object.code != null ? !isContainer(type) : isContainer(type) && isContainer(object.type);
        }
        return !object.isExact
                && (object.isRemote
                        || !program.isRemote(type)
                        || actual.getKind().isInterface())
                && program.supertypes(wanted).contains(actual);
    }

    private static boolean mayBeSame(TypeMirror first, TypeMirror second) {
        return first.getKind() == second.getKind()
                || !(first.getKind().isPrimitive() || second.getKind().isPrimitive());
    }
}
