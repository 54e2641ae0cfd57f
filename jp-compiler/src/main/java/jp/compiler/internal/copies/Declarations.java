package jp.compiler.internal.copies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.program.Body;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.run.RemoteCalls;
import jp.compiler.internal.copies.run.Run;
import jp.compiler.internal.text.Difference;
import org.jspecify.annotations.Nullable;

/** The differences that follow from what a class declares. In a whole program, they count if the run has met them. */
final class Declarations {
    private static final String IMMUTABLE = "karmi.Immutable";
    private static final String SERIALIZABLE = "java.io.Serializable";

    private final Run run;
    private final boolean isWhole;
    private final Program program;
    private final Index index;
    private final Kinds kinds;
    private final List<Finding> findings;

    Declarations(Run run, boolean isWhole, List<Finding> findings) {
        this.run = run;
        this.isWhole = isWhole;
        this.program = run.program;
        this.index = run.index;
        this.kinds = run.kinds;
        this.findings = findings;
    }

    void checkAll() {
        index.classes.values().forEach(this::check);
    }

    private void check(Index.Declared declared) {
        TypeElement type = declared.type();
        if (program.isRemote(type)) {
            declared.methods().forEach(this::checkResult);
        } else if (type.getKind() == ElementKind.CLASS) {
            if (program.isSubtype(type.asType(), IMMUTABLE)) {
                checkImmutable(declared);
            }
            boolean isCopied = !isWhole
                    || run.heap.instances.copiedClasses.stream()
                            .anyMatch(copied -> program.supertypes(copied).contains(type));
            if (isCopied && program.isSubtype(type.asType(), SERIALIZABLE)) {
                checkSerializable(declared);
            }
        }
    }

    private static List<VariableElement> fieldsOf(TypeElement type) {
        List<VariableElement> fields = new ArrayList<>();
        for (Element member : type.getEnclosedElements()) {
            if (member.getKind() == ElementKind.FIELD && !Program.isStatic(member)) {
                fields.add((VariableElement) member);
            }
        }
        return fields;
    }

    private void checkImmutable(Index.Declared declared) {
        TypeElement type = declared.type();
        for (TypeElement above : Kinds.lineage(type)) {
            if (Kinds.isJdk(above) || (!above.equals(type) && program.isSubtype(above.asType(), IMMUTABLE))) {
                return;
            }
            for (VariableElement field : fieldsOf(above)) {
                if (!field.getModifiers().contains(Modifier.FINAL)) {
                    Tree tree = above.equals(type) ? program.trees.getTree(field) : null;
                    Site site = tree == null
                            ? declared.site()
                            : new Site(declared.site().unit(), tree);
                    findings.add(Finding.of(site, Difference.MUTABLE_FIELD, nameOf(type), field.getSimpleName()));
                }
            }
        }
    }

    /** Only the topmost serializable class is named, and not if it has a hook, which may carry the fields. */
    private void checkSerializable(Index.Declared declared) {
        TypeElement type = declared.type();
        if (program.isSubtype(type.getSuperclass(), SERIALIZABLE)
                || type.getEnclosedElements().stream().anyMatch(Entries::isHook)) {
            return;
        }
        for (TypeElement above : Kinds.lineage(type)) {
            for (VariableElement field :
                    above.equals(type) || Kinds.isJdk(above) ? List.<VariableElement>of() : fieldsOf(above)) {
                if (!field.getModifiers().contains(Modifier.TRANSIENT) && field.getConstantValue() == null) {
                    findings.add(Finding.of(
                            declared.site(),
                            Difference.RESET_FIELD,
                            nameOf(type),
                            field.getSimpleName(),
                            nameOf(above)));
                    return;
                }
            }
        }
    }

    private static String nameOf(TypeElement type) {
        return type.getSimpleName().isEmpty()
                ? "this class"
                : type.getSimpleName().toString();
    }

    private void checkResult(ExecutableElement method) {
        boolean mayBeCalled = !isWhole
                && !method.getModifiers().contains(Modifier.PRIVATE)
                && (!Program.isStatic(method) || program.runsOnNodeZero(method));
        if ((mayBeCalled || run.remoteCalls.called.contains(method)) && givesJdkObject(method, new HashSet<>())) {
            Site site = Objects.requireNonNull(index.bodyOf(method)).site();
            findings.add(Finding.of(site, Difference.LAZY_RESULT, RemoteCalls.nameOf(method)));
        }
    }

    /** Whether a method returns a stream or an iterator that the JDK made. One of the program's own can be copied. */
    private boolean givesJdkObject(ExecutableElement method, Set<Body> seen) {
        if (!kinds.isLazy(method.getReturnType())) {
            return false;
        }
        Body body = index.bodyOf(method);
        if (body == null || program.isSubtype(method.getReturnType(), "java.util.stream.BaseStream")) {
            return Kinds.isJdk(body == null ? Program.ownerOf(method) : program.classOf(method.getReturnType()));
        }
        if (!seen.add(body)) {
            return false;
        }
        Unit unit = body.unit();
        List<ExpressionTree> results = new ArrayList<>();
        Map<@Nullable Element, ExpressionTree> initializers = new HashMap<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree instanceof ReturnTree statement) {
                    results.add(statement.getExpression());
                } else if (tree instanceof VariableTree variable && variable.getInitializer() != null) {
                    initializers.put(unit.element(variable), variable.getInitializer());
                }
                return tree instanceof LambdaExpressionTree || tree instanceof ClassTree
                        ? null
                        : super.scan(tree, null);
            }
        }.scan(((MethodTree) body.tree()).getBody(), null);
        for (int i = 0; i < results.size(); i++) {
            ExpressionTree result = Unit.withoutCasts(results.get(i));
            Element element = unit.element(result);
            if (result instanceof ConditionalExpressionTree choice) {
                results.addAll(List.of(choice.getTrueExpression(), choice.getFalseExpression()));
            } else if (initializers.containsKey(element)) {
                results.add(initializers.remove(element));
            } else if (result instanceof MethodInvocationTree
                    && element instanceof ExecutableElement callee
                    && givesJdkObject(callee, seen)) {
                return true;
            }
        }
        return false;
    }
}
