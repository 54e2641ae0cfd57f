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
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Kinds;
import org.jspecify.annotations.Nullable;

/** Reads and writes the variables that expressions name, and follows paths without copying. */
final class Places {
    /** A field or an element. */
    private record Location(
            Set<Value> holders,
            Object field,
            Subscript index,
            @Nullable Instance owner) {}

    private final Frame frame;
    private final Run run;

    Places(Frame frame) {
        this.frame = frame;
        this.run = frame.run;
    }

    Operand operand(ExpressionTree tree) {
        ExpressionTree bare = Unit.withoutParentheses(tree);
        run.budget.steps++;
        if (bare instanceof TypeCastTree cast) {
            Operand inner = operand(cast.getExpression());
            return new Operand(run.kinds.narrow(inner.values(), frame.type(cast)), inner.owner());
        }
        if (!(bare instanceof IdentifierTree || bare instanceof MemberSelectTree || bare instanceof ArrayAccessTree)) {
            return new Operand(frame.expressions.value(bare), null);
        }
        Element element = bare instanceof ArrayAccessTree ? null : frame.unit.element(bare);
        if (element != null && !element.getKind().isField()) {
            return new Operand(element instanceof VariableElement ? frame.local(element) : Set.of(), null);
        }
        if (Unit.isSelf(bare)) {
            return new Operand(frame.self(bare).values(), null);
        }
        Location location = locate(bare, element);
        if (location == null) {
            boolean isInput =
                    element != null && element.toString().equals("in") && Kinds.isJdk(element.getEnclosingElement());
            return new Operand(isInput ? Set.of(new Value.Varying(frame.site(bare))) : Set.of(), null);
        }
        return new Operand(load(location, bare), location.owner());
    }

    private Set<Value> load(Location location, ExpressionTree tree) {
        if (location.field() instanceof Element field && Program.isStatic(field)) {
            run.statics.read(field);
        }
        Supplier<Set<Value>> load =
                () -> run.heap.load(location.holders(), location.field(), location.index(), frame.site(tree));
        return location.field() instanceof Element field && field.getModifiers().contains(Modifier.VOLATILE)
                ? run.monitors.atomically(load)
                : load.get();
    }

    /** Null for what no program can change: constants, lengths, class literals and the JDK's static variables. */
    private @Nullable Location locate(ExpressionTree tree, @Nullable Element element) {
        if (tree instanceof ArrayAccessTree access) {
            Operand array = operand(access.getExpression());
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
        if (Program.isStatic(field)) {
            return locateStatic(field, tree);
        }
        Operand holder;
        if (qualifier == null || Unit.isSelf(qualifier)) {
            Frame.Enclosing self = qualifier == null ? frame.holderOf(field) : frame.self(qualifier);
            if (self.isOwn()) {
                return new Location(self.values(), field, Subscript.ANY, null);
            }
            holder = new Operand(self.values(), null);
        } else {
            holder = operand(qualifier);
            if (frame.type(qualifier).getKind() == TypeKind.ARRAY) {
                return null;
            }
        }
        List<Instance> objects = Value.objects(holder.values());
        for (Instance object : objects) {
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
        TypeElement type = Program.ownerOf(field);
        if (Kinds.isJdk(type)) {
            return null;
        }
        Instance holder = run.classes.initialize(type);
        noteUse(field, tree);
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
    Set<Value> assign(ExpressionTree target, @Nullable ExpressionTree source, boolean isCompound, boolean isSole) {
        ExpressionTree bare = Unit.withoutParentheses(target);
        Element element = bare instanceof ArrayAccessTree ? null : frame.unit.element(bare);
        if (element != null && !element.getKind().isField()) {
            Set<Value> values = isCompound ? combine(frame.local(element), source) : frame.expressions.value(source);
            frame.assign(element, values);
            return values;
        }
        Location location = locate(bare, element);
        if (location == null) {
            return frame.expressions.value(source);
        }
        boolean onlyModifies = isCompound && isSole;
        Set<Value> values = isCompound
                ? combine(onlyModifies ? Set.of() : load(location, bare), source)
                : frame.expressions.value(source);
        Set<Value> stored = values;
        Site site = frame.site(bare);
        if (location.owner() != null) {
            run.remoteCalls.count++;
            run.classes.noteEffect(site);
            if (source != null && !isCompound) {
                String name = element == null ? site.quote() : RemoteCalls.nameOf(element);
                stored = run.remoteCalls.send(new Argument(values, frame.site(source)), frame.type(bare), name);
            }
        }
        if (element != null && Program.isStatic(element)) {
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

    private Set<Value> combine(Set<Value> old, @Nullable ExpressionTree source) {
        return Value.union(Value.derived(old), source == null ? Set.of() : frame.expressions.asText(source));
    }
}
