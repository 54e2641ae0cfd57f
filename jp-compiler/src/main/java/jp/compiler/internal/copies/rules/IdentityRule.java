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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SharedArrayTracker;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.text.DifferenceWarning;

/** Finds the comparisons that tell a copy from its original. */
public final class IdentityRule {
    public final Set<CopyFinding> findings = new LinkedHashSet<>();

    private final ProgramModel program;
    private final ProgramIndex index;
    private final SharedArrayTracker sharing;

    public IdentityRule(ProgramModel program, ProgramIndex index, SharedArrayTracker sharing) {
        this.sharing = sharing;
        this.program = program;
        this.index = index;
    }

    /** An {@code ==} or {@code !=}. */
    public void compare(Set<AbstractValue> first, SourceSite left, Set<AbstractValue> second, SourceSite right) {
        if (!comparePairs(first, left, second, right)) {
            Stream.concat(fetched(first, left), fetched(second, right))
                    .findFirst()
                    .ifPresent(findings::add);
        }
    }

    /** A call of {@code equals}, or a search that makes one. */
    public void search(
            Set<AbstractValue> wanted,
            SourceSite site,
            Set<AbstractValue> candidates,
            SourceSite call,
            boolean isHashed) {
        Set<AbstractValue> withoutEquals = new LinkedHashSet<>();
        // An array also stands for the lists that are views of it.
        boolean namesArray = site.unit().type(site.tree()) instanceof ArrayType;
        AbstractValue.objects(wanted).stream()
                .filter(object -> object.isArray()
                        ? namesArray
                        : lacks(object, "equals") || (isHashed && lacks(object, "hashCode")))
                .forEach(withoutEquals::add);
        SourceSite receiver = call.tree() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? new SourceSite(call.unit(), select.getExpression())
                : site;
        comparePairs(withoutEquals, site, candidates, namesStatic(receiver) ? receiver : site);
    }

    private boolean lacks(SimulatedObject object, String method) {
        TypeElement type = program.classOf(object.type);
        return type != null
                && object.isExact
                && (index.hasSource(object.type) || ProgramModel.isNamed(type, "java.lang.Object"))
                && CopyKinds.lineage(type).stream()
                        .allMatch(above -> ProgramModel.isNamed(above, "java.lang.Object")
                                || ProgramIndex.methodsNamed(above, method).isEmpty());
    }

    /** Where the two may also be the very same copy, the run has only lost track of which is which. */
    private boolean comparePairs(
            Set<AbstractValue> first, SourceSite left, Set<AbstractValue> second, SourceSite right) {
        List<SimulatedObject> others = AbstractValue.objects(second);
        for (SimulatedObject one : AbstractValue.objects(first)) {
            for (SimulatedObject other : second.contains(one) || keepsIdentity(one.original, left, right)
                    ? List.<SimulatedObject>of()
                    : others) {
                if (one.original == other.original && !first.contains(other)) {
                    List<SimulatedObject> copies = new ArrayList<>(one.copiesSince(one.original));
                    copies.addAll(other.copiesSince(one.original));
                    SourceSite site = one.copy == null || other.descendsFrom(one) ? right : left;
                    findings.add(CopyFinding.of(
                                    site,
                                    DifferenceWarning.COMPARED_COPY,
                                    site.tree() instanceof MemberReferenceTree reference
                                            ? reference.getQualifierExpression()
                                            : site.quote())
                            .causedBy(copies)
                            .endedByMarking(sharing.variableToMark(one)));
                    return true;
                }
            }
        }
        return false;
    }

    /** A constant arrives as the receiver's own if the program names it in a comparison, or if it cannot change. */
    private boolean keepsIdentity(SimulatedObject original, SourceSite left, SourceSite right) {
        TypeElement type = program.classOf(original.type);
        boolean cannotChange = type != null
                && CopyKinds.lineage(type).stream()
                        .flatMap(above -> ElementFilter.fieldsIn(above.getEnclosedElements()).stream())
                        .allMatch(field -> ProgramModel.isStatic(field)
                                || (program.isFinal(field) && program.isNeverCopied(field.asType())));
        return (original.isConstant && (namesStatic(left) || namesStatic(right)))
                || (!original.staticVariables.isEmpty() && cannotChange);
    }

    private static boolean namesStatic(SourceSite operand) {
        Element named = operand.tree() instanceof ExpressionTree tree
                ? operand.unit().element(SourceUnit.withoutCasts(tree))
                : null;
        return named != null && ProgramModel.isStatic(named);
    }

    /** An {@code Object} or an interface may hold a remote object or a constant, which keep their identity. */
    private Stream<CopyFinding> fetched(Set<AbstractValue> values, SourceSite site) {
        for (SimulatedObject object : AbstractValue.objects(values)) {
            boolean isFresh = object.isHeldElsewhere()
                    && site.tree() instanceof ExpressionTree operand
                    && SourceUnit.withoutCasts(operand) == object.madeBy().site.tree();
            boolean isData = object.isArray() || program.isSubtype(object.type, "java.util.Collection");
            if (isFresh && isData && !object.isExact) {
                return Stream.of(CopyFinding.of(site, DifferenceWarning.COMPARED_COPY, site.quote()));
            }
        }
        return Stream.empty();
    }
}
