package jp.compiler.internal.copies.run;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedBranch;
import jp.compiler.internal.copies.heap.SimulatedVariable;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.program.SourceBody;
import org.jspecify.annotations.Nullable;

/** One execution of a body: its {@code this} and its local variables. */
final class SimulatedFrame {
    /** An object that code can reach by a bare name. */
    record Enclosing(Set<AbstractValue> values, boolean isOwn) {}

    final Simulation run;
    final SourceBody body;
    final SourceUnit unit;
    final Set<AbstractValue> self;

    /** Whether this is the copy of a lambda or inner object, which has no privileges with the object that made it. */
    final boolean isOutside;

    final FrameBranches jumps;
    final ExpressionEvaluator expressions;
    final VariableAccess places;
    final StatementExecutor statements;

    /** The variables of the running loops that start at zero, and the branch in which each round begins. */
    final Map<AbstractValue.Counter, SimulatedBranch> fromZero = new HashMap<>(0);

    private final Map<Element, SimulatedVariable> locals = new LinkedHashMap<>();

    SimulatedFrame(Simulation run, SourceBody body, Set<AbstractValue> self, boolean isOutside) {
        this.run = run;
        this.body = body;
        this.unit = body.unit();
        this.self = self;
        this.isOutside = isOutside;
        this.jumps = new FrameBranches(run);
        this.expressions = new ExpressionEvaluator(this);
        this.places = new VariableAccess(this);
        this.statements = new StatementExecutor(this);
    }

    SourceSite site(Tree tree) {
        return new SourceSite(unit, tree);
    }

    TypeMirror type(Tree tree) {
        TypeMirror type = unit.type(tree);
        return type == null ? run.program.types.getNoType(TypeKind.NONE) : type;
    }

    void declare(@Nullable Element variable, Set<AbstractValue> values) {
        if (variable != null) {
            locals.remove(variable);
            assign(variable, values);
        }
    }

    void assign(Element variable, Set<AbstractValue> values) {
        run.heap.sharing.stored(null, variable, values);
        locals.computeIfAbsent(variable, unused -> new SimulatedVariable()).set(values, run.timeline);
    }

    Map<Element, Set<AbstractValue>> snapshot() {
        Map<Element, Set<AbstractValue>> values = new LinkedHashMap<>();
        locals.forEach((variable, local) -> values.put(variable, local.get()));
        return values;
    }

    /** One that this body does not declare was captured by its object. */
    Set<AbstractValue> local(Element variable) {
        SimulatedVariable local = locals.get(variable);
        Set<AbstractValue> values = local == null ? run.heap.peek(self, variable) : local.get();
        if (run.program.isShared(variable)) {
            // The branch that assigned it may have ended.
            run.heap.sharing.stored(null, variable, values);
        }
        return values;
    }

    /** The innermost of {@code this} and the objects around it that has this class. */
    Enclosing enclosing(TypeElement wanted) {
        Enclosing found = innermost(type -> run.program.supertypes(type).contains(wanted));
        return found != null ? found : new Enclosing(Set.of(), false);
    }

    private @Nullable Enclosing innermost(Predicate<TypeElement> fits) {
        Set<AbstractValue> values = self;
        TypeElement type = body.owner();
        while (!fits.test(type)) {
            type = ProgramIndex.classAround(type);
            if (type == null) {
                return null;
            }
            values = run.heap.peek(values, type);
        }
        return new Enclosing(values, !isOutside && run.program.isRemote(type));
    }

    /** What {@code this} or {@code super} means, qualified or not. */
    Enclosing self(ExpressionTree tree) {
        return SourceUnit.withoutParentheses(tree) instanceof MemberSelectTree select
                        && unit.element(select.getExpression()) instanceof TypeElement type
                ? exactly(type)
                : enclosing(body.owner());
    }

    /** The object on which a bare name selects a member. A subclass does not inherit a private one. */
    Enclosing holderOf(Element member) {
        TypeElement owner = ProgramModel.ownerOf(member);
        return member.getModifiers().contains(Modifier.PRIVATE) ? exactly(owner) : enclosing(owner);
    }

    private Enclosing exactly(TypeElement wanted) {
        Enclosing found = innermost(wanted::equals);
        return found != null ? found : enclosing(wanted);
    }

    boolean ownsStaticsOf(TypeElement type) {
        return !isOutside && type.equals(body.ownStatics());
    }
}
