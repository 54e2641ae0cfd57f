package jp.compiler.internal.check;

import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** The JDK's everyday methods that are known to change an object. */
final class Mutators {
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

    private static final Pattern OF_ARRAYS = Pattern.compile("fill|sort|setAll|parallel(Sort|SetAll|Prefix)");

    private static final Pattern OF_COLLECTIONS =
            Pattern.compile("addAll|copy|fill|replaceAll|reverse|rotate|shuffle|sort|swap");

    private Mutators() {}

    static boolean changesReceiver(Program program, ExecutableElement method) {
        return !Program.isStatic(method)
                && OF_CONTAINERS.matcher(method.getSimpleName()).matches()
                && CONTAINERS.stream()
                        .anyMatch(name ->
                                program.isSubtype(Program.ownerOf(method).asType(), name));
    }

    static boolean changesArgument(ExecutableElement method, int index) {
        Element owner = method.getEnclosingElement();
        if (Program.isNamed(owner, "java.lang.System")) {
            return index == 2 && method.getSimpleName().contentEquals("arraycopy");
        }
        return index == 0
                && ((Program.isNamed(owner, "java.util.Arrays")
                                && OF_ARRAYS.matcher(method.getSimpleName()).matches())
                        || (Program.isNamed(owner, "java.util.Collections")
                                && OF_COLLECTIONS
                                        .matcher(method.getSimpleName())
                                        .matches()));
    }
}
