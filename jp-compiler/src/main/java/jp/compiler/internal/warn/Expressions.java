package jp.compiler.internal.warn;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Code;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.warn.Ref.Kind;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/** Gives the objects that an expression may be, and tells the trace what evaluating it does. */
final class Expressions {
    final Flow flow;
    final Body body;
    final Unit unit;
    final Trace trace;
    final Statements statements;
    final Calls calls;
    final Replay replay;
    final Closures closures;
    final RemoteCalls remoteCalls;

    /** The remote class whose static code on node 0 this is. */
    final @Nullable TypeElement ownStatics;

    private final Program program;

    Expressions(Flow flow, Body body, Unit unit, Trace trace, Statements statements) {
        this.flow = flow;
        this.program = flow.program;
        this.body = body;
        this.unit = unit;
        this.trace = trace;
        this.statements = statements;
        this.ownStatics =
                body.code.isEmpty() ? null : Code.at(unit, body.code.get(0)).ownStatics();
        this.calls = new Calls(this);
        this.replay = new Replay(this);
        this.closures = new Closures(this);
        this.remoteCalls = new RemoteCalls(this);
    }

    /** Evaluates an expression whose value is not used. */
    void perform(ExpressionTree expression) {
        if (expression instanceof MethodInvocationTree call) {
            calls.invoke(call, true);
        } else {
            place(expression);
        }
    }

    /** Evaluates an expression whose value leaves any path that it is on. */
    Set<Ref> value(ExpressionTree expression) {
        return leave(place(expression), expression);
    }

    Set<Ref> leave(Set<Ref> value, Tree expression) {
        Ref path = pathIn(value);
        noteRead(value);
        return path == null ? value : Set.of(Ref.copyOf(path.root.element, Site.quote(expression)));
    }

    /** Notes that a path ends in a value that the body takes. */
    void noteRead(Set<Ref> value) {
        Ref path = pathIn(value);
        if (path != null && path.root.element != null) {
            body.pathsRead.add(path.root.element);
        }
    }

    /** The object that is at a remote owner, if a value has one. */
    @Nullable
    Ref pathIn(Set<Ref> value) {
        for (Ref object : value) {
            Element field = object.root.element;
            if (object.kind == Kind.PATH
                    || (object.kind == Kind.STATIC
                            && field != null
                            && program.isRemoteField(field)
                            && !program.isReplicated(field)
                            && !Program.ownerOf(field).equals(ownStatics))) {
                return object;
            }
        }
        return null;
    }

    /** Evaluates an expression that a path may go on from. */
    Set<Ref> place(ExpressionTree expression) {
        ExpressionTree bare = Unit.withoutCasts(expression);
        Set<Ref> value = evaluate(bare);
        if (value.isEmpty()) {
            return value;
        }
        for (Ref object : value) {
            trace.fetched |= object.root.arrived || object.kind == Kind.PATH;
        }
        TypeMirror type = unit.type(expression);
        if (flow.kinds.isCopied(type)) {
            TypeElement declared = program.classOf(type);
            return declared != null && declared.getKind().isInterface() ? behind(declared, value) : value;
        }
        noteRead(value);
        // Of the values that pass as they are, two kinds matter: an enum's constant may have state of its own.
        Ref first = value.iterator().next();
        Element root = first.element;
        boolean constant = root != null && root.getKind() == ElementKind.ENUM_CONSTANT && bare == expression;
        return (first.kind == Kind.REMOTE && value.size() == 1) || constant ? value : Set.of();
    }

    /** An interface may hide a remote object. A {@code Lock} is taken to do so in a program that has remote ones. */
    private Set<Ref> behind(TypeElement type, Set<Ref> value) {
        List<TypeElement> classes = flow.index.classesOf(value);
        if (!classes.isEmpty()) {
            boolean remote = classes.stream().allMatch(program::isRemote);
            return remote && classes.size() == 1 ? Set.of(new Ref(Kind.REMOTE, classes.get(0))) : value;
        }
        return flow.kinds.replacementOf(type.asType()) != null && flow.index.mayBeRemote(type) ? Set.of() : value;
    }

    private Set<Ref> evaluate(ExpressionTree tree) {
        ExpressionTree assigned = Unit.assignedBy(tree);
        if (assigned != null) {
            return assignment(tree, assigned);
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return named(tree);
        } else if (tree instanceof ArrayAccessTree) {
            return read(variables(tree), tree);
        } else if (tree instanceof MethodInvocationTree call) {
            return calls.invoke(call, false);
        } else if (tree instanceof NewClassTree creation) {
            return calls.create(creation);
        } else if (tree instanceof NewArrayTree creation) {
            return array(creation);
        } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
            return closures.function(tree, null);
        } else if (tree instanceof ConditionalExpressionTree choice) {
            place(choice.getCondition());
            return Heap.union(value(choice.getTrueExpression()), value(choice.getFalseExpression()));
        } else if (tree instanceof SwitchExpressionTree choice) {
            return statements.valueOf(choice);
        } else if (tree instanceof BinaryTree operation) {
            operate(operation);
        } else if (tree instanceof UnaryTree operation) {
            place(operation.getExpression());
        } else if (tree instanceof InstanceOfTree test) {
            bind(test.getPattern(), value(test.getExpression()));
        }
        return Set.of();
    }

    private Set<Ref> named(ExpressionTree name) {
        if (Unit.isSelf(name)) {
            TypeElement type = name instanceof MemberSelectTree select
                    ? program.classOf(unit.type(select.getExpression()))
                    : body.owner;
            return type == null ? Set.of() : self(type);
        }
        if (!(unit.element(name) instanceof VariableElement variable) || variable.getConstantValue() != null) {
            return Set.of();
        }
        if (!variable.getKind().isField()) {
            return local(variable);
        }
        if (name instanceof MemberSelectTree select
                && Unit.nameOf(name).equals("length")
                && program.classOf(unit.type(select.getExpression())) == null) {
            place(select.getExpression());
            return Set.of();
        }
        return Unit.nameOf(name).equals("class") ? Set.of() : read(variables(name), name);
    }

    /** A variable that the class captured is like a field of it. */
    Set<Ref> local(Element variable) {
        Set<Ref> value = trace.state.locals.get(variable);
        return value != null ? value : trace.heap.valueOf(Set.of(flow.self.child(variable)));
    }

    /** The innermost class around the body that has the members of a type. */
    TypeElement classWith(TypeElement type) {
        for (Element around = body.owner; around != null; around = around.getEnclosingElement()) {
            if (around instanceof TypeElement candidate && flow.index.isSubclass(candidate, type)) {
                return candidate;
            }
        }
        return body.owner;
    }

    /** The object that a bare name of one of a type's members belongs to. */
    Set<Ref> self(TypeElement type) {
        TypeElement around = classWith(type);
        return around.equals(body.owner) ? Set.of(flow.self) : trace.heap.valueOf(Set.of(flow.self.child(around)));
    }

    /** The fields or elements that an expression names. */
    private Set<Ref> variables(ExpressionTree tree) {
        if (tree instanceof ArrayAccessTree access) {
            Set<Ref> array = place(access.getExpression());
            place(access.getIndex());
            return Heap.variables(array, Step.ELEMENT);
        }
        Element field = unit.element(tree);
        if (field == null) {
            return Set.of();
        }
        if (Program.isStatic(field)) {
            if (Kinds.isJdk(field.getEnclosingElement())) {
                return Set.of();
            }
            trace.node.uses.putIfAbsent(field, trace.site(tree));
            return Set.of(flow.rootOf(field));
        }
        if (!(tree instanceof MemberSelectTree select)) {
            return Heap.variables(self(Program.ownerOf(field)), field);
        }
        if (Unit.isSelf(select.getExpression())) {
            return Heap.variables(named(Unit.withoutParentheses(select.getExpression())), field);
        }
        Set<Ref> holder = place(select.getExpression());
        return program.isRemoteField(field) ? Set.of(new Ref(Kind.PATH, field)) : Heap.variables(holder, field);
    }

    Set<Ref> load(Set<Ref> objects, Object step, Tree at) {
        return read(Heap.variables(objects, step), at);
    }

    private Set<Ref> read(Set<Ref> variables, Tree at) {
        for (Ref variable : variables) {
            trace.read(variable, at);
        }
        return trace.heap.valueOf(variables);
    }

    private Set<Ref> assignment(ExpressionTree tree, ExpressionTree target) {
        Element variable = target instanceof ArrayAccessTree ? null : unit.element(target);
        boolean isLocal = variable != null && !variable.getKind().isField();
        boolean fetched = trace.fetched;
        Set<Ref> variables = isLocal ? Set.of() : variables(target);
        trace.fetched = fetched;
        if (!(tree instanceof AssignmentTree assignment)) {
            read(variables, target);
            if (tree instanceof CompoundAssignmentTree compound) {
                trace.readAll(value(compound.getExpression()), tree);
            }
            assign(variables, Set.of(), tree);
            return Set.of();
        }
        Set<Ref> value = value(assignment.getExpression());
        if (variable != null && isLocal) {
            if (trace.fetched) {
                local(variable).forEach(trace::refill);
            }
            trace.state.locals.put(variable, value);
        } else if (pathIn(variables) != null) {
            assign(variables, Set.of(), tree);
            remoteCalls.assign(variable, assignment.getExpression(), value);
        } else {
            // A final field that is given a remote object from a local variable is as much this body's making.
            trace.created |= trace.summary.createsRemote
                    && variable != null
                    && variable.getModifiers().contains(Modifier.FINAL)
                    && program.isRemote(variable.asType());
            assign(variables, value, tree);
        }
        return value;
    }

    void assign(Set<Ref> variables, Set<Ref> value, Tree at) {
        for (Ref variable : variables) {
            trace.write(variable, new Write(Write.Kind.PLAIN, trace.site(at)), at, true);
            trace.noteStatic(variable, trace.site(at));
            replay.replaceInShallowCopy(variable, value);
            trace.store(variable, value, at);
            for (Ref object : variable.parent == flow.self ? value : Set.<Ref>of()) {
                if (object.kind == Kind.COPY) {
                    body.keptCopies.add(new KeptCopies.Store(variable, object, trace.site(at)));
                }
            }
        }
    }

    private Set<Ref> array(NewArrayTree creation) {
        creation.getDimensions().forEach(this::place);
        Ref array = new Ref(Kind.NEW, null);
        List<? extends ExpressionTree> elements = creation.getInitializers();
        for (ExpressionTree element : elements == null ? List.<ExpressionTree>of() : elements) {
            trace.heap.store(array.child(Step.ELEMENT), value(element));
        }
        return Set.of(array);
    }

    /** Chains such as {@code a + b + c} can be thousands long, so they are not walked by recursion. */
    private void operate(BinaryTree operation) {
        if (operation.getKind() == Tree.Kind.EQUAL_TO || operation.getKind() == Tree.Kind.NOT_EQUAL_TO) {
            remoteCalls.compare(operation);
            return;
        }
        Deque<ExpressionTree> operands = new ArrayDeque<>();
        ExpressionTree left = operation;
        while (left instanceof BinaryTree inner && inner.getKind() == operation.getKind()) {
            operands.push(inner.getRightOperand());
            left = inner.getLeftOperand();
        }
        operands.push(left);
        for (ExpressionTree operand : operands) {
            trace.readAll(value(operand), operand);
        }
    }

    /** Gives the variables of a pattern, or of a case's patterns, the tested object. */
    void bind(@Nullable Tree pattern, Set<Ref> subject) {
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree instanceof BindingPatternTree binding
                        && unit.element(binding.getVariable()) instanceof VariableElement variable) {
                    trace.state.locals.put(variable, subject);
                }
                return tree instanceof StatementTree || tree instanceof ExpressionTree ? null : super.scan(tree, null);
            }
        }.scan(pattern, null);
    }
}
