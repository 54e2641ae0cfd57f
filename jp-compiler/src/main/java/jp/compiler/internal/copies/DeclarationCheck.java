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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.program.SourceBody;
import jp.compiler.internal.copies.run.RemoteCallSimulator;
import jp.compiler.internal.copies.run.Simulation;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/** The differences that follow from what a class declares. In a whole program, they count if the run has met them. */
final class DeclarationCheck {
    private static final String IMMUTABLE = "karmi.Immutable";
    private static final String SERIALIZABLE = "java.io.Serializable";

    private final Simulation run;
    private final boolean isWhole;
    private final ProgramModel program;
    private final ProgramIndex index;
    private final CopyKinds kinds;
    private final List<CopyFinding> findings;

    DeclarationCheck(Simulation run, boolean isWhole, List<CopyFinding> findings) {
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

    private void check(ProgramIndex.Declared declared) {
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
            if (member.getKind() == ElementKind.FIELD && !ProgramModel.isStatic(member)) {
                fields.add((VariableElement) member);
            }
        }
        return fields;
    }

    private void checkImmutable(ProgramIndex.Declared declared) {
        TypeElement type = declared.type();
        for (TypeElement above : CopyKinds.lineage(type)) {
            if (CopyKinds.isJdk(above) || (!above.equals(type) && program.isSubtype(above.asType(), IMMUTABLE))) {
                return;
            }
            for (VariableElement field : fieldsOf(above)) {
                if (!field.getModifiers().contains(Modifier.FINAL)) {
                    Tree tree = above.equals(type) ? program.trees.getTree(field) : null;
                    SourceSite site = tree == null
                            ? declared.site()
                            : new SourceSite(declared.site().unit(), tree);
                    findings.add(
                            CopyFinding.of(site, DifferenceWarning.MUTABLE_FIELD, nameOf(type), field.getSimpleName()));
                }
            }
        }
    }

    /** Only the topmost serializable class is named, and not if it has a hook, which may carry the fields. */
    private void checkSerializable(ProgramIndex.Declared declared) {
        TypeElement type = declared.type();
        if (program.isSubtype(type.getSuperclass(), SERIALIZABLE)
                || type.getEnclosedElements().stream().anyMatch(EntryPoints::isHook)) {
            return;
        }
        for (TypeElement above : CopyKinds.lineage(type)) {
            for (VariableElement field :
                    above.equals(type) || CopyKinds.isJdk(above) ? List.<VariableElement>of() : fieldsOf(above)) {
                if (!field.getModifiers().contains(Modifier.TRANSIENT) && field.getConstantValue() == null) {
                    findings.add(CopyFinding.of(
                            declared.site(),
                            DifferenceWarning.RESET_FIELD,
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
                && (!ProgramModel.isStatic(method) || program.runsOnNodeZero(method));
        if ((mayBeCalled || run.remoteCalls.called.contains(method)) && givesJdkObject(method, new HashSet<>())) {
            SourceSite site = Objects.requireNonNull(index.bodyOf(method)).site();
            findings.add(CopyFinding.of(site, DifferenceWarning.LAZY_RESULT, RemoteCallSimulator.nameOf(method)));
        }
    }

    /** Whether a method returns a stream or an iterator that the JDK made. One of the program's own can be copied. */
    private boolean givesJdkObject(ExecutableElement method, Set<SourceBody> seen) {
        if (!kinds.isLazy(method.getReturnType())) {
            return false;
        }
        SourceBody body = index.bodyOf(method);
        if (body == null || program.isSubtype(method.getReturnType(), "java.util.stream.BaseStream")) {
            return CopyKinds.isJdk(
                    body == null ? ProgramModel.ownerOf(method) : program.classOf(method.getReturnType()));
        }
        if (!seen.add(body)) {
            return false;
        }
        SourceUnit unit = body.unit();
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
            ExpressionTree result = SourceUnit.withoutCasts(results.get(i));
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
