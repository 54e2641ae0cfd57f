package jp.compiler.internal.classfile;

import java.util.List;
import java.util.Set;

/** Which calls end a path at the owner. The source marks and the weaver must agree on this. */
public final class PathRules {
    /** A call that returns one of these is not part of a path, and runs on a copy. */
    public static final List<String> LAZY_TYPES = List.of(
            "java.util.stream.BaseStream", "java.util.Iterator", "java.util.Spliterator", "java.util.Enumeration");

    private static final Set<String> ARRAY_METHODS = Set.of("fill", "sort", "copyOfRange");

    private PathRules() {}

    /** Whether a static method acts at the owner when its first argument is a path. */
    public static boolean actsOnFirstArgument(String className, String method) {
        return className.equals("java.util.Arrays") && ARRAY_METHODS.contains(method);
    }
}
