package jp.compiler.internal.copies.run;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.UncopiedOperand;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import org.jspecify.annotations.Nullable;

/** Reads and writes the variables that expressions name, and follows paths without copying. */
final class VariableAccess {
    /** A field or an element. */
    private record Location(
            Set<AbstractValue> holders,
            Object field,
            Subscript index,
            @Nullable SimulatedObject owner) {}

    private final SimulatedFrame frame;
    private final Simulation run;

    VariableAccess(SimulatedFrame frame) {
        this.frame = frame;
        this.run = frame.run;
    }

    UncopiedOperand operand(ExpressionTree tree) {
        ExpressionTree bare = SourceUnit.withoutParentheses(tree);
        run.budget.steps++;
        if (bare instanceof TypeCastTree cast) {
            UncopiedOperand inner = operand(cast.getExpression());
            return new UncopiedOperand(run.kinds.narrow(inner.values(), frame.type(cast)), inner.owner());
        }
        if (!(bare instanceof IdentifierTree || bare instanceof MemberSelectTree || bare instanceof ArrayAccessTree)) {
            return new UncopiedOperand(frame.expressions.value(bare), null);
        }
        Element element = bare instanceof ArrayAccessTree ? null : frame.unit.element(bare);
        if (element != null && !element.getKind().isField()) {
            return new UncopiedOperand(element instanceof VariableElement ? frame.local(element) : Set.of(), null);
        }
        if (SourceUnit.isSelf(bare)) {
            return new UncopiedOperand(frame.self(bare).values(), null);
        }
        Location location = locate(bare, element);
        if (location == null) {
            boolean isInput = element != null
                    && element.toString().equals("in")
                    && CopyKinds.isJdk(element.getEnclosingElement());
            return new UncopiedOperand(isInput ? Set.of(new AbstractValue.Varying(frame.site(bare))) : Set.of(), null);
        }
        return new UncopiedOperand(load(location, bare), location.owner());
    }

    private Set<AbstractValue> load(Location location, ExpressionTree tree) {
        if (location.field() instanceof Element field && ProgramModel.isStatic(field)) {
            run.statics.read(field);
        }
        Supplier<Set<AbstractValue>> load =
                () -> run.heap.load(location.holders(), location.field(), location.index(), frame.site(tree));
        if (!(location.field() instanceof Element field)) {
            return load.get();
        }
        Set<AbstractValue> values =
                field.getModifiers().contains(Modifier.VOLATILE) ? run.monitors.atomically(load) : load.get();
        return isSharedStatic(field) ? run.classes.readShared(field, values, frame.site(tree)) : values;
    }

    private boolean isSharedStatic(Element field) {
        return ProgramModel.isStatic(field) && run.program.isShared(field);
    }

    /** Null for what no program can change: constants, lengths, class literals and the JDK's static variables. */
    private @Nullable Location locate(ExpressionTree tree, @Nullable Element element) {
        if (tree instanceof ArrayAccessTree access) {
            UncopiedOperand array = operand(access.getExpression());
            ExpressionTree position = access.getIndex();
            Subscript index = Subscript.of(frame.expressions.constant(position), frame.expressions.value(position));
            return new Location(array.values(), Slot.ELEMENT, index, array.owner());
        }
        ExpressionTree qualifier = tree instanceof MemberSelectTree select ? select.getExpression() : null;
        if (!(element instanceof VariableElement field)
                || field.getConstantValue() != null
                || field.getSimpleName().contentEquals("class")) {
            return null;
        }
        if (ProgramModel.isStatic(field)) {
            return locateStatic(field, tree);
        }
        UncopiedOperand holder;
        if (qualifier == null || SourceUnit.isSelf(qualifier)) {
            SimulatedFrame.Enclosing self = qualifier == null ? frame.holderOf(field) : frame.self(qualifier);
            if (self.isOwn()) {
                return new Location(self.values(), field, Subscript.ANY, null);
            }
            holder = new UncopiedOperand(self.values(), null);
        } else {
            holder = operand(qualifier);
            if (frame.type(qualifier).getKind() == TypeKind.ARRAY) {
                return null;
            }
        }
        List<SimulatedObject> objects = AbstractValue.objects(holder.values());
        for (SimulatedObject object : objects) {
            // An enum's constant is not copied: the receiver gets its own node's.
            if (!object.isCopied()) {
                object.staticVariables.forEach(variable -> noteUse(variable, tree));
                object.staticVariables.forEach(run.statics::read);
            }
        }
        boolean isRemote = !objects.isEmpty() && run.program.isRemoteField(field);
        return new Location(holder.values(), field, Subscript.ANY, isRemote ? objects.get(0) : holder.owner());
    }

    private @Nullable Location locateStatic(VariableElement field, Tree tree) {
        TypeElement type = ProgramModel.ownerOf(field);
        if (CopyKinds.isJdk(type)) {
            return null;
        }
        SimulatedObject holder = run.classes.initialize(type);
        noteUse(field, tree);
        run.heap.sharing.accesses += isSharedStatic(field) && !run.program.isFinal(field) ? 1 : 0;
        boolean isPath =
                run.program.isRemoteField(field) && !frame.ownsStaticsOf(type) && !run.program.isReplicated(field);
        return new Location(Set.of(holder), field, Subscript.ANY, isPath ? holder : null);
    }

    void noteUse(Element variable, Tree tree) {
        run.classes.noteUse(variable, frame.body.site(), frame.site(tree));
    }

    /**
     * @param source null for {@code ++} and {@code --}
     * @param isSole whether the assignment is a statement
     */
    Set<AbstractValue> assign(
            ExpressionTree target, @Nullable ExpressionTree source, boolean isCompound, boolean isSole) {
        ExpressionTree bare = SourceUnit.withoutParentheses(target);
        Element element = bare instanceof ArrayAccessTree ? null : frame.unit.element(bare);
        if (element != null && !element.getKind().isField()) {
            Set<AbstractValue> values =
                    isCompound ? combine(frame.local(element), source) : frame.expressions.value(source);
            frame.assign(element, values);
            return values;
        }
        Location location = locate(bare, element);
        if (location == null) {
            return frame.expressions.value(source);
        }
        boolean onlyModifies = isCompound && isSole;
        Set<AbstractValue> values = isCompound
                ? combine(onlyModifies ? Set.of() : load(location, bare), source)
                : frame.expressions.value(source);
        Set<AbstractValue> stored = values;
        SourceSite site = frame.site(bare);
        if (location.owner() != null) {
            run.remoteCalls.count++;
            run.classes.noteEffect(site);
            if (element != null && run.program.isShared(element)) {
                run.heap.sharing.stored(null, element, values);
            }
            if (source != null && !isCompound) {
                String name = element == null ? site.quote() : RemoteCallSimulator.nameOf(element);
                stored = run.remoteCalls.send(new CallArgument(values, frame.site(source)), frame.type(bare), name);
            }
        }
        if (element != null && ProgramModel.isStatic(element)) {
            run.classes.noteAssignment(element, site);
        }
        Subscript index = location.index();
        if (index.counter() != null && frame.fromZero.get(index.counter()) == run.timeline.branch()) {
            index = new Subscript(null, index.counter(), true);
        }
        if (onlyModifies) {
            run.heap.modify(location.holders(), location.field(), index, stored, site);
        } else {
            run.heap.store(location.holders(), location.field(), index, stored, site, isSole);
        }
        return values;
    }

    private Set<AbstractValue> combine(Set<AbstractValue> old, @Nullable ExpressionTree source) {
        return AbstractValue.union(
                AbstractValue.derived(old), source == null ? Set.of() : frame.expressions.asText(source));
    }
}
