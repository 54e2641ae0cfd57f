package jp.compiler.internal.check;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;

/** The JDK's everyday methods that are sure to change an object. The check of copies also lists those that may. */
public final class JdkMutators {
    private static final List<String> CONTAINERS = List.of(
            "java.util.Collection",
            "java.util.Map",
            "java.util.BitSet",
            "java.lang.StringBuilder",
            "java.lang.StringBuffer",
            "java.util.concurrent.atomic.AtomicBoolean",
            "java.util.concurrent.atomic.AtomicInteger",
            "java.util.concurrent.atomic.AtomicLong",
            "java.util.concurrent.atomic.AtomicReference");

    private static final Pattern OF_CONTAINERS = Pattern.compile(
            "(add|put|remove|retain|clear|set|sort|replace|compute|merge|offer|poll|push|pop|append|insert|delete"
                    + "|reverse|flip|getAnd|compareAndSet|increment|decrement|update|accumulate)([A-Z].*)?");

    private static final Pattern REARRANGES = Pattern.compile(
            "fill|sort|parallel(Sort|Prefix|SetAll)|setAll|shuffle|reverse|swap|rotate|copy|addAll|replaceAll");

    private static final Pattern PARTS = Pattern.compile("get|getFirst|getLast|peek|subList|keySet|values|entrySet");

    private static final String OF_ATOMICS =
            "(set|lazySet|getAnd|compareAnd|weak|add|increment|decrement|update|accumulate).*|.*[rR]eset";
    private static final Map<String, String> MORE_MUTATORS = Map.of(
            "java.util.Iterator", "remove|set|add",
            "java.util.Map.Entry", "setValue",
            "java.util.BitSet", "and|andNot|or|xor",
            "java.util.random.RandomGenerator", "next.*",
            "java.util.concurrent.atomic.LongAdder", OF_ATOMICS,
            "java.util.concurrent.atomic.DoubleAdder", OF_ATOMICS,
            "java.util.concurrent.atomic.AtomicIntegerArray", OF_ATOMICS,
            "java.util.concurrent.atomic.AtomicLongArray", OF_ATOMICS,
            "java.util.concurrent.atomic.AtomicReferenceArray", OF_ATOMICS);
    private static final Map<String, String> MORE_PARTS = Map.of(
            "java.lang.Iterable", "iterator|listIterator|descendingIterator",
            "java.util.Iterator", "next|previous",
            "java.util.Map", "getOrDefault|headMap|tailMap|subMap",
            "java.util.Map.Entry", "getKey|getValue");

    private JdkMutators() {}

    public static boolean changesReceiver(ProgramModel program, ExecutableElement method) {
        return OF_CONTAINERS.matcher(method.getSimpleName()).matches() && isOfContainer(program, method);
    }

    /** As {@link #changesReceiver}, with the cursors, counters and generators that are too rarely arguments to warn of. */
    static boolean changesState(ProgramModel program, ExecutableElement method) {
        return changesReceiver(program, method) || isAny(program, method, MORE_MUTATORS);
    }

    private static boolean isAny(ProgramModel program, ExecutableElement method, Map<String, String> namesByClass) {
        return !ProgramModel.isStatic(method)
                && namesByClass.entrySet().stream()
                        .anyMatch(names -> method.getSimpleName().toString().matches(names.getValue())
                                && program.isSubtype(
                                        ProgramModel.ownerOf(method).asType(), names.getKey()));
    }

    /** Whether the result is an element or a view of the receiver, so that changing it changes that. */
    static boolean givesPart(ProgramModel program, ExecutableElement method) {
        return (PARTS.matcher(method.getSimpleName()).matches()
                        && isOfContainer(program, method)
                        && !ProgramModel.isNamed(ProgramModel.ownerOf(method), "java.util.BitSet"))
                || isAny(program, method, MORE_PARTS);
    }

    private static boolean isOfContainer(ProgramModel program, ExecutableElement method) {
        return !ProgramModel.isStatic(method)
                && CONTAINERS.stream()
                        .anyMatch(name ->
                                program.isSubtype(ProgramModel.ownerOf(method).asType(), name));
    }

    /** The position of the argument that a static method changes, or -1. */
    public static int changedArgument(String owner, String name) {
        if (owner.equals("java.lang.System") && name.equals("arraycopy")) {
            return 2;
        }
        boolean helper = owner.equals("java.util.Arrays") || owner.equals("java.util.Collections");
        return helper && REARRANGES.matcher(name).matches() ? 0 : -1;
    }

    static boolean changesArgument(ExecutableElement method, int index) {
        String owner = ProgramModel.ownerOf(method).getQualifiedName().toString();
        return changedArgument(owner, method.getSimpleName().toString()) == index;
    }
}
