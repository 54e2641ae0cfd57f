package jp.compiler.internal.copies.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Finds the methods that a call can run, and summarizes each once. */
public final class MethodSummaries {
    private static final int MOST_METHODS = 10_000;
    private static final int MOST_DEPTH = 200;
    private static final int MOST_IMPLEMENTATIONS = 64;

    /** The parameter that tells a remote class's own version of a method from the one that copies. */
    private static final String OWN = "Ljp/gen/BodyMarker;";

    /** @param exact the receiver's class, if that is known */
    private record Key(
            String owner, CalledMethod method, @Nullable String exact) {}

    private final VisibleClassFiles classPath;
    private final ClassIndex index;
    private final Map<String, ClassNode> withCode = new HashMap<>();
    private final Map<String, List<String>> packages = new HashMap<>();
    private final Map<Key, MethodSummary> ofMethods = new HashMap<>();
    private final Map<Key, MethodSummary> ofCalls = new HashMap<>();
    private int depth;

    public MethodSummaries(VisibleClassFiles classPath) {
        this.classPath = classPath;
        this.index = FormatAttribute.indexOf(classPath::readClass);
    }

    /** Of all that a call may run. The receiver's exact class is given if it is known. */
    public MethodSummary ofCall(String owner, CalledMethod method, @Nullable String exact) {
        if (method.isStatic() || method.name().equals("<init>")) {
            return of(owner, method, exact);
        }
        if (exact != null) {
            return of(exact, method, exact);
        }
        Key key = new Key(owner, method, null);
        MethodSummary summary = ofCalls.get(key);
        if (summary == null) {
            summary = ofAnySubclass(owner, method);
            ofCalls.put(key, summary);
        }
        return summary;
    }

    /** The classes near the declaring one stand for all. A change is certain if most of their versions make one. */
    private MethodSummary ofAnySubclass(String owner, CalledMethod method) {
        ClassNode declaring = index.find(owner);
        Set<String> versions = new LinkedHashSet<>();
        String around = MethodSummarizer.packageOf(owner);
        List<String> classes = new ArrayList<>(List.of(owner));
        classes.addAll(packages.computeIfAbsent(around, classPath::classesUnder));
        for (String name : classes) {
            ClassNode node = index.find(name);
            boolean isCandidate = node != null && (name.equals(owner) || method.in(node) != null);
            ClassNode version =
                    isCandidate && index.supertypes(name).contains(declaring) ? declarer(name, method) : null;
            if (version != null) {
                versions.add(version.name);
            }
        }
        int parameters = method.parameters();
        MethodSummary all = versions.isEmpty() ? MethodSummary.unknown(parameters) : new MethodSummary();
        List<MethodSummary> summaries = versions.stream()
                .limit(MOST_IMPLEMENTATIONS)
                .map(version -> of(version, method, null))
                .toList();
        List<Set<AccessPath>> same = new ArrayList<>();
        while (same.size() < parameters) {
            same.add(Set.of(AccessPath.of(same.size())));
        }
        summaries.forEach(summary -> MethodSummary.addAll(all.result, all.include(summary, same)));
        all.changes.replaceAll((variable, isCertain) -> summaries.stream()
                                        .filter(summary -> summary.surelyChanges(variable.root()))
                                        .count()
                                * 2
                        > summaries.size()
                && isCertain);
        if (versions.size() > 1) {
            all.changes
                    .entrySet()
                    .removeIf(change ->
                            !change.getValue() && change.getKey().fields().contains(AccessPath.ANY));
        }
        all.callBack(AccessPath.of(0), Set.of(method.name()));
        return all;
    }

    /** Of the version that a class declares or inherits. */
    MethodSummary of(String owner, CalledMethod method, @Nullable String exact) {
        ClassNode declarer = declarer(owner, method);
        if (declarer == null || depth > MOST_DEPTH) {
            return MethodSummary.unknown(method.parameters());
        }
        if (JdkChangeHeuristics.isJdk(declarer.name.replace('/', '.'))) {
            return JdkSummaries.of(declarer.name, method);
        }
        Key key = new Key(declarer.name, method, exact);
        MethodSummary summary = ofMethods.get(key);
        if (summary == null) {
            // A method that calls itself adds nothing by that.
            ofMethods.put(key, new MethodSummary());
            depth++;
            summary = summarize(declarer.name, method, exact);
            depth--;
            ofMethods.put(key, summary);
        }
        return summary;
    }

    private MethodSummary summarize(String owner, CalledMethod method, @Nullable String exact) {
        ClassNode node = withCode.computeIfAbsent(owner, this::read);
        MethodNode own =
                ClassIndex.declared(node, method.name(), method.descriptor().replace(")", OWN + ")"));
        MethodNode code = own == null ? method.in(node) : own;
        try {
            if (code != null && code.instructions.size() > 0 && ofMethods.size() < MOST_METHODS) {
                return new MethodSummarizer(this, node, method.specialize(code), exact).summarize();
            }
        } catch (AnalyzerException unverifiable) {
            // The JVM will refuse it too, if it is ever called.
        }
        return MethodSummary.unknown(method.parameters());
    }

    private ClassNode read(String name) {
        ClassNode node = new ClassNode();
        ClassIndex.readerOf(Objects.requireNonNull(classPath.readClass(name)))
                .accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return node;
    }

    /** The class whose code for a method an object of some class runs. */
    private @Nullable ClassNode declarer(String owner, CalledMethod method) {
        for (ClassNode above : Stream.concat(index.lineage(owner).stream(), index.supertypes(owner).stream())
                .toList()) {
            MethodNode found = method.in(above);
            if (found != null && (found.access & Opcodes.ACC_ABSTRACT) == 0) {
                return above;
            }
        }
        return null;
    }

    /** Whether the JDK declares this method for the class, so that its name says what it does. */
    boolean isFromJdk(String owner, CalledMethod method) {
        return index.supertypes(owner).stream()
                .anyMatch(above ->
                        above.name.matches("java/(util/[^/]*|lang/(Object|Iterable))") && method.in(above) != null);
    }

    boolean isCompiledByJpc(String name) {
        return FormatAttribute.of(index.find(name)) != null;
    }

    ClassIndex.@Nullable Field resolve(FieldInsnNode access) {
        return index.field(access.owner, access.name, access.desc);
    }
}
