package jp.compiler.internal.classfile;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the source says about one class and its plain class file does not. A method's key is its name and descriptor. */
public final class ClassFacts {
    /** The static variables that every node keeps. */
    public final Set<String> replicated = new HashSet<>();

    /** The static methods that run on node 0. */
    public final Set<String> onNodeZero = new HashSet<>();

    /** For messages about an argument that cannot be copied. */
    public final Map<String, List<String>> parameterNames = new HashMap<>();

    /** Whether this is an inner class whose chain of enclosing instances can be own code's. */
    public boolean hasOwnOuter;

    /** The remote class in whose static code on node 0 this class is declared, if any. */
    public @Nullable String staticOwner;

    /** Whether an object of this class is own code or outside code, depending on who made it. */
    public boolean isClosure() {
        return hasOwnOuter || staticOwner != null;
    }
}
