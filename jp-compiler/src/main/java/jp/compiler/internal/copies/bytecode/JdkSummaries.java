package jp.compiler.internal.copies.bytecode;

import java.util.Set;
import java.util.regex.Pattern;
import jp.compiler.internal.check.JdkMutators;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import org.objectweb.asm.Type;

/** The summary of one of the JDK's methods, from its name and descriptor. */
final class JdkSummaries {
    private static final Pattern VIEWS = Pattern.compile("Ljava/(util/.*|lang/(Iterable|StringBuilder)|nio/.*Buffer);");

    private JdkSummaries() {}

    static MethodSummary of(String owner, CalledMethod method) {
        String name = method.name();
        String descriptor = method.descriptor();
        boolean isStatic = method.isStatic();
        String className = owner.replaceAll("[/$]", ".");
        Type[] parameters = Type.getArgumentTypes(descriptor);
        Type result = Type.getReturnType(descriptor);
        MethodSummary summary = new MethodSummary();
        AccessPath first = AccessPath.of(0);
        AccessPath contents = first.then(AccessPath.ELEMENT);
        boolean isConstructor = name.equals("<init>");
        boolean changes = !isStatic
                && !isConstructor
                && JdkChangeHeuristics.changesReceiver(className, name, result.getSort() == Type.VOID);
        if (changes) {
            summary.change(contents, true);
        }
        if (!isStatic && !isConstructor && !name.equals("getClass")) {
            summary.read(contents);
            summary.callBack(first, Set.of(name));
        }
        for (int i = 0; i < parameters.length; i++) {
            AccessPath argument = AccessPath.of(isStatic ? i : i + 1);
            boolean isArray = parameters[i].getSort() == Type.ARRAY;
            boolean isFilled = isStatic
                    ? JdkMutators.changedArgument(className, name) == i
                    : isArray && JdkChangeHeuristics.fillsArray(name);
            boolean isElement = parameters[i].getDescriptor().equals("Ljava/lang/Object;");
            if (isFilled) {
                summary.change(argument.then(AccessPath.ELEMENT), true);
                summary.store(
                        argument.then(AccessPath.ELEMENT), name.equals("arraycopy") ? Set.of(contents) : Set.of());
            } else if ((changes || isConstructor) && owner.startsWith("java/util/")) {
                summary.store(contents, Set.of(isElement ? argument : argument.then(AccessPath.ELEMENT)));
            }
            if (!isFilled && !(changes && isElement) && !name.startsWith("requireNonNull")) {
                summary.read(argument);
            }
        }
        if (JdkChangeHeuristics.copiesShallowly(name)) {
            AccessPath duplicate = AccessPath.of(new AccessPath.Fresh(result.getSort() == Type.ARRAY ? "[" : owner));
            summary.store(duplicate.then(AccessPath.ELEMENT), Set.of(contents));
            summary.result.add(duplicate);
        } else if (result.getDescriptor().equals("Ljava/lang/Object;")
                && !JdkChangeHeuristics.isUnchanging(className)) {
            summary.result.add(isStatic ? first : contents);
        } else if (VIEWS.matcher(result.getDescriptor()).matches()
                && (!isStatic || name.matches("unmodifiable.*|synchronized.*|asList|stream|wrap"))) {
            summary.result.add(first);
        }
        return summary;
    }
}
