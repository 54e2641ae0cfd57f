package jp.compiler.internal.copies.rules;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.text.Difference;

/** Finds the comparisons that tell a copy from its original. */
public final class Identities {
    public final Set<Finding> findings = new LinkedHashSet<>();

    private final Program program;
    private final Index index;

    public Identities(Program program, Index index) {
        this.program = program;
        this.index = index;
    }

    /** An {@code ==} or {@code !=}. */
    public void compare(Set<Value> first, Site left, Set<Value> second, Site right) {
        if (!comparePairs(first, left, second, right)) {
            Stream.concat(fetched(first, left), fetched(second, right))
                    .findFirst()
                    .ifPresent(findings::add);
        }
    }

    /** A call of {@code equals}, or a search that makes one. */
    public void search(Set<Value> wanted, Site site, Set<Value> candidates, Site call, boolean isHashed) {
        Set<Value> withoutEquals = new LinkedHashSet<>();
        // An array also stands for the lists that are views of it.
        boolean namesArray = site.unit().type(site.tree()) instanceof ArrayType;
        Value.objects(wanted).stream()
                .filter(object -> object.isArray()
                        ? namesArray
                        : lacks(object, "equals") || (isHashed && lacks(object, "hashCode")))
                .forEach(withoutEquals::add);
        Site receiver = call.tree() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? new Site(call.unit(), select.getExpression())
                : site;
        comparePairs(withoutEquals, site, candidates, namesStatic(receiver) ? receiver : site);
    }

    private boolean lacks(Instance object, String method) {
        TypeElement type = program.classOf(object.type);
        return type != null
                && object.isExact
                && (index.hasSource(object.type) || Program.isNamed(type, "java.lang.Object"))
                && Kinds.lineage(type).stream()
                        .allMatch(above -> Program.isNamed(above, "java.lang.Object")
                                || Index.methodsNamed(above, method).isEmpty());
    }

    /** Where the two may also be the very same copy, the run has only lost track of which is which. */
    private boolean comparePairs(Set<Value> first, Site left, Set<Value> second, Site right) {
        List<Instance> others = Value.objects(second);
        for (Instance one : Value.objects(first)) {
            for (Instance other :
                    second.contains(one) || keepsIdentity(one.original, left, right) ? List.<Instance>of() : others) {
                if (one.original == other.original && !first.contains(other)) {
                    List<Instance> copies = new ArrayList<>(one.copiesSince(one.original));
                    copies.addAll(other.copiesSince(one.original));
                    Site site = one.copy == null || other.descendsFrom(one) ? right : left;
                    findings.add(Finding.of(
                                    site,
                                    Difference.COMPARED_COPY,
                                    site.tree() instanceof MemberReferenceTree reference
                                            ? reference.getQualifierExpression()
                                            : site.quote())
                            .causedBy(copies));
                    return true;
                }
            }
        }
        return false;
    }

    /** A constant arrives as the receiver's own if the program names it in a comparison, or if it cannot change. */
    private boolean keepsIdentity(Instance original, Site left, Site right) {
        TypeElement type = program.classOf(original.type);
        boolean cannotChange = type != null
                && Kinds.lineage(type).stream()
                        .flatMap(above -> ElementFilter.fieldsIn(above.getEnclosedElements()).stream())
                        .allMatch(field -> Program.isStatic(field)
                                || (program.isFinal(field) && program.isNeverCopied(field.asType())));
        return (original.isConstant && (namesStatic(left) || namesStatic(right)))
                || (!original.staticVariables.isEmpty() && cannotChange);
    }

    private static boolean namesStatic(Site operand) {
        Element named =
                operand.tree() instanceof ExpressionTree tree ? operand.unit().element(Unit.withoutCasts(tree)) : null;
        return named != null && Program.isStatic(named);
    }

    /** An {@code Object} or an interface may hold a remote object or a constant, which keep their identity. */
    private Stream<Finding> fetched(Set<Value> values, Site site) {
        for (Instance object : Value.objects(values)) {
            boolean isFresh = object.isHeldElsewhere()
                    && site.tree() instanceof ExpressionTree operand
                    && Unit.withoutCasts(operand) == object.madeBy().site.tree();
            boolean isData = object.isArray() || program.isSubtype(object.type, "java.util.Collection");
            if (isFresh && isData && !object.isExact) {
                return Stream.of(Finding.of(site, Difference.COMPARED_COPY, site.quote()));
            }
        }
        return Stream.empty();
    }
}
