package jp.compiler.internal.classfile;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the checks tell the weaver. Classes go by their internal names. */
public final class CompilationFacts {
    private final Map<String, ClassFacts> classes = new HashMap<>();
    private final Set<String> immutable = new HashSet<>();

    public ClassFacts of(String className) {
        return classes.computeIfAbsent(className, unused -> new ClassFacts());
    }

    public void addImmutable(String className) {
        immutable.add(className);
    }

    /** False also for a class that no check met, which only costs a test at run time. */
    public boolean isImmutable(String className) {
        return immutable.contains(className);
    }
}
