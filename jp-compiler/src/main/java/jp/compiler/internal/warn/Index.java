package jp.compiler.internal.warn;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import org.jspecify.annotations.Nullable;

/** The classes of the compilation, their bodies, and which of these a call can reach. */
final class Index {
    /** A class that has source. Its bodies include the two that hold its initializers. */
    record Declared(TypeElement type, Site site, Body statics, Body initializer, List<Body> bodies) {}

    final Map<TypeElement, Declared> classes = new LinkedHashMap<>();

    /** The constructors whose objects are assigned to each field. */
    final Map<Element, List<ExecutableElement>> madeFor = new HashMap<>();

    /** The remote classes that the compilation declares or names. */
    final Set<TypeElement> remoteClasses = new LinkedHashSet<>();

    /** The classes whose code waits on the object itself. */
    final Set<TypeElement> waiting = new LinkedHashSet<>();

    /** Whether javac failed to give some tree a type. */
    boolean broken;

    private final Program program;
    private final Map<Element, Body> bodies = new HashMap<>();
    private final Map<String, List<Body>> byName = new HashMap<>();
    private final Map<ExecutableElement, List<Body>> overriders = new HashMap<>();
    private final Map<TypeElement, List<Body>> callbacks = new HashMap<>();

    Index(Program program) {
        this.program = program;
    }

    void add(Unit unit, TreePath topLevel) {
        new TreePathScanner<@Nullable Void, @Nullable TypeElement>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable TypeElement around) {
                if (tree instanceof VariableTree variable) {
                    noteCreation(unit, variable, variable.getInitializer());
                } else if (tree instanceof AssignmentTree assignment) {
                    noteCreation(unit, assignment.getVariable(), assignment.getExpression());
                } else if (tree instanceof MethodInvocationTree call
                        && around != null
                        && isOwnWait(call.getMethodSelect())) {
                    waiting.add(around);
                }
                if (tree instanceof ExpressionTree) {
                    noteType(unit.type(tree));
                }
                return super.scan(tree, around);
            }

            @Override
            public @Nullable Void visitClass(ClassTree declaration, @Nullable TypeElement around) {
                if (!(unit.element(declaration) instanceof TypeElement type)) {
                    broken = true;
                    return null;
                }
                noteType(type.asType());
                declare(unit, getCurrentPath(), type);
                return super.visitClass(declaration, type);
            }
        }.scan(topLevel, null);
    }

    private static boolean isOwnWait(ExpressionTree method) {
        return Unit.nameOf(method).equals("wait")
                && (!(method instanceof MemberSelectTree select) || Unit.isSelf(select.getExpression()));
    }

    private void noteType(@Nullable TypeMirror type) {
        broken |= type != null && type.getKind() == TypeKind.ERROR;
        TypeElement element = program.classOf(type);
        if (element != null && program.isRemote(type)) {
            remoteClasses.add(element);
        }
    }

    private void noteCreation(Unit unit, Tree variable, @Nullable ExpressionTree value) {
        if (value instanceof NewClassTree
                && unit.element(value) instanceof ExecutableElement constructor
                && unit.element(variable) instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD) {
            madeFor.computeIfAbsent(field, unused -> new ArrayList<>()).add(constructor);
        }
    }

    private void declare(Unit unit, TreePath path, TypeElement type) {
        Body statics = new Body(type, null, true);
        Body initializer = new Body(type, null, false);
        List<Body> all = new ArrayList<>(List.of(statics, initializer));
        for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
            TreePath place = new TreePath(path, member);
            Element element = unit.element(member);
            if (member instanceof BlockTree block) {
                (block.isStatic() ? statics : initializer).code.add(place);
            } else if (member instanceof VariableTree variable
                    && variable.getInitializer() != null
                    && element != null) {
                (Program.isStatic(element) ? statics : initializer).code.add(place);
            } else if (member instanceof MethodTree method && method.getBody() != null && element != null) {
                Body body = bodyOf(element);
                body.code.add(place);
                all.add(body);
                byName.computeIfAbsent(element.getSimpleName().toString(), unused -> new ArrayList<>())
                        .add(body);
            }
        }
        for (Body body : all) {
            body.unit = unit;
        }
        classes.put(type, new Declared(type, new Site(unit, path.getLeaf()), statics, initializer, all));
    }

    /** Of a method, a constructor or a remote field, with or without source. */
    Body bodyOf(Element member) {
        Body body = bodies.get(member);
        if (body == null) {
            body = new Body(Program.ownerOf(member), member, Program.isStatic(member));
            bodies.put(member, body);
        }
        return body;
    }

    List<Body> allBodies() {
        List<Body> all = new ArrayList<>();
        for (Declared declared : classes.values()) {
            all.addAll(declared.bodies);
        }
        return all;
    }

    List<Body> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** The methods with source that override one. */
    List<Body> overridersOf(ExecutableElement method) {
        List<Body> found = overriders.get(method);
        if (found == null) {
            found = new ArrayList<>();
            if (!Program.isStatic(method) && !method.getModifiers().contains(Modifier.PRIVATE)) {
                for (Body body : named(method.getSimpleName().toString())) {
                    if (body.member instanceof ExecutableElement other
                            && program.elements.overrides(other, method, body.owner)) {
                        found.add(body);
                    }
                }
            }
            overriders.put(method, found);
        }
        return found;
    }

    /** What a call runs on an object of exactly this class. */
    Body dispatch(ExecutableElement method, TypeElement type) {
        for (TypeElement above : Kinds.lineage(type)) {
            for (Body body : overridersOf(method)) {
                if (body.owner.equals(above)) {
                    return body;
                }
            }
        }
        return bodyOf(method);
    }

    /** The bodies that a class declares or inherits, and unless it is {@code exact}, those of its subclasses. */
    List<Body> family(TypeElement type, boolean exact) {
        List<Body> family = new ArrayList<>();
        List<TypeElement> lineage = Kinds.lineage(type);
        for (Declared other : classes.values()) {
            if (lineage.contains(other.type) || (!exact && isSubclass(other.type, type))) {
                family.addAll(other.bodies);
            }
        }
        return family;
    }

    /** The classes that a value's objects are known to have. */
    List<TypeElement> classesOf(Set<Ref> value) {
        Set<TypeElement> found = new LinkedHashSet<>();
        for (Ref object : value) {
            if (object.element instanceof TypeElement exact) {
                found.add(exact);
            }
            Object field = object.parent == null ? object.element : object.step;
            for (ExecutableElement constructor : madeFor.getOrDefault(field, List.of())) {
                found.add(Program.ownerOf(constructor));
            }
        }
        return List.copyOf(found);
    }

    /** Whether this is an interface of one of the program's remote classes. */
    boolean mayBeRemote(TypeElement type) {
        boolean condition = Program.isNamed(type, "java.util.concurrent.locks.Condition");
        for (TypeElement remote : type.getKind().isInterface() ? remoteClasses : Set.<TypeElement>of()) {
            if (condition ? Program.isNamed(remote, "jp.sync.RemoteLock") : isSubclass(remote, type)) {
                return true;
            }
        }
        return false;
    }

    boolean isSubclass(TypeElement type, TypeElement ancestor) {
        return program.supertypes(type).contains(ancestor);
    }

    /** The methods that code without source can call on an object of this class. */
    List<Body> callbacksOf(TypeElement type) {
        return callbacks.computeIfAbsent(type, this::findCallbacks);
    }

    private List<Body> findCallbacks(TypeElement type) {
        List<Body> found = new ArrayList<>();
        for (TypeElement above : program.supertypes(type)) {
            if (!classes.containsKey(above)) {
                for (Element member : above.getEnclosedElements()) {
                    if (member.getKind() == ElementKind.METHOD
                            && !named(member.getSimpleName().toString()).isEmpty()) {
                        Body body = dispatch((ExecutableElement) member, type);
                        if (body.unit != null) {
                            found.add(body);
                        }
                    }
                }
            }
        }
        return found;
    }

    /** The local variables that a lambda or class uses and does not declare. */
    static Set<Element> capturedBy(Unit unit, Tree closure) {
        Set<Element> used = new LinkedHashSet<>();
        List<@Nullable Element> declared = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
                if (unit.element(name) instanceof VariableElement variable
                        && !variable.getKind().isField()) {
                    used.add(variable);
                }
                return null;
            }

            @Override
            public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
                declared.add(unit.element(variable));
                return super.visitVariable(variable, null);
            }
        }.scan(closure, null);
        used.removeAll(declared);
        return used;
    }
}
