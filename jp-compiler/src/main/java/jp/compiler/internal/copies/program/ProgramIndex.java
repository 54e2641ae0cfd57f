package jp.compiler.internal.copies.program;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.SourceSite;
import org.jspecify.annotations.Nullable;

/** The classes of the compilation, their bodies, and the method that a call selects. */
public final class ProgramIndex {
    /** A class that has source. */
    public record Declared(
            TypeElement type,
            SourceSite site,
            List<SourceBody> staticInitializers,
            List<SourceBody> initializers,
            List<ExecutableElement> methods) {}

    private record Selection(ExecutableElement method, TypeElement type) {}

    public final Map<TypeElement, Declared> classes = new LinkedHashMap<>();

    /** The remote classes that the compilation declares or names. */
    public final Set<TypeElement> remoteClasses = new LinkedHashSet<>();

    /** The methods and constructors that some code names. */
    public final Set<Element> named = new HashSet<>();

    /** The classes whose code waits on the object itself. */
    public final Set<TypeElement> waiting = new HashSet<>();

    /** Whether some code names {@code Cluster} or {@code RemoteTask}. */
    public boolean usesTasks;

    /** Where the JDK's pools are made and its fork-join tasks are extended, with what would take the place of each. */
    public final Map<SourceSite, String> localPools = new LinkedHashMap<>();

    /** Whether javac failed to give some tree a type. */
    public boolean isBroken;

    private final ProgramModel program;
    private final Map<Element, SourceBody> methods = new HashMap<>();
    private final Map<Tree, SourceBody> closures = new HashMap<>();
    private final Map<Selection, ExecutableElement> selections = new HashMap<>();
    private final Map<TypeElement, List<TypeElement>> subclasses = new HashMap<>();

    public ProgramIndex(ProgramModel program) {
        this.program = program;
    }

    public void add(SourceUnit unit, TreePath topLevel) {
        new TreePathScanner<@Nullable Void, @Nullable TypeElement>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable TypeElement around) {
                if (tree instanceof ExpressionTree && around != null) {
                    note(unit, new TreePath(getCurrentPath(), tree), around);
                }
                return super.scan(tree, around);
            }

            @Override
            public @Nullable Void visitClass(ClassTree declaration, @Nullable TypeElement around) {
                if (!(unit.element(declaration) instanceof TypeElement type)) {
                    isBroken = true;
                    return null;
                }
                noteType(type.asType());
                declare(unit, getCurrentPath(), type);
                return super.visitClass(declaration, type);
            }
        }.scan(topLevel, null);
    }

    private void note(SourceUnit unit, TreePath path, TypeElement around) {
        Tree tree = path.getLeaf();
        noteType(unit.type(tree));
        if (unit.element(tree) instanceof ExecutableElement method) {
            named.add(method);
            usesTasks |= isTaskApi(ProgramModel.ownerOf(method));
            if (tree instanceof MethodInvocationTree && isPoolFactory(method)) {
                localPools.put(new SourceSite(unit, tree), "jp.lang.Cluster.newExecutor()");
            }
        }
        if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
            closures.put(tree, SourceBody.at(unit, path, around));
        } else if (SourceUnit.nameOf(tree).equals("wait")
                && (!(tree instanceof MemberSelectTree select) || SourceUnit.isSelf(select.getExpression()))) {
            waiting.add(around);
        }
    }

    public static boolean isTaskApi(TypeElement type) {
        return ProgramModel.isNamed(type, "jp.lang.Cluster") || ProgramModel.isNamed(type, "jp.lang.RemoteTask");
    }

    /** The other factories make pools for waiting or for order, and not for computing. */
    private static boolean isPoolFactory(ExecutableElement method) {
        return ProgramModel.isNamed(ProgramModel.ownerOf(method), CopyKinds.CONCURRENT + "Executors")
                && method.getSimpleName().toString().matches("new(FixedThread|WorkStealing)Pool");
    }

    private void noteType(@Nullable TypeMirror type) {
        isBroken |= type != null && type.getKind() == TypeKind.ERROR;
        TypeElement element = program.classOf(type);
        if (element != null && program.isRemote(type)) {
            remoteClasses.add(element);
        }
    }

    private void declare(SourceUnit unit, TreePath path, TypeElement type) {
        Declared declared = new Declared(
                type, new SourceSite(unit, path.getLeaf()), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        classes.put(type, declared);
        Tree superclass = ((ClassTree) path.getLeaf()).getExtendsClause();
        String replacement = ProgramModel.remoteTaskFor(program.classOf(type.getSuperclass()));
        if (superclass != null && replacement != null) {
            localPools.put(new SourceSite(unit, superclass), replacement);
        }
        for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
            SourceBody body = SourceBody.at(unit, new TreePath(path, member), type);
            Element element = unit.element(member);
            if (member instanceof BlockTree block) {
                (block.isStatic() ? declared.staticInitializers : declared.initializers).add(body);
            } else if (member instanceof VariableTree field && field.getInitializer() != null && element != null) {
                (ProgramModel.isStatic(element) ? declared.staticInitializers : declared.initializers).add(body);
            } else if (member instanceof MethodTree code
                    && code.getBody() != null
                    && element instanceof ExecutableElement method) {
                methods.put(method, body);
                declared.methods.add(method);
            }
        }
    }

    /** Null for a method that has no source or no code. */
    public @Nullable SourceBody bodyOf(Element method) {
        return methods.get(method);
    }

    public SourceBody bodyOf(Tree closure) {
        return Objects.requireNonNull(closures.get(closure));
    }

    public boolean hasSource(@Nullable TypeMirror type) {
        return classes.containsKey(program.classOf(type));
    }

    /** What a call runs on an object of exactly this class. */
    public ExecutableElement select(ExecutableElement method, TypeElement type) {
        return selections.computeIfAbsent(new Selection(method, type), unused -> {
            ExecutableElement selected = method;
            List<TypeElement> candidates = new ArrayList<>(CopyKinds.lineage(type));
            candidates.addAll(program.supertypes(type));
            for (TypeElement above : candidates) {
                // The JDK's classes are known by the method that the source names.
                for (ExecutableElement other : methodsNamed(above, method.getSimpleName())) {
                    if (!CopyKinds.isJdk(above) && program.elements.overrides(other, selected, type)) {
                        selected = other;
                    }
                }
            }
            return selected;
        });
    }

    public static List<ExecutableElement> methodsNamed(TypeElement type, CharSequence name) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals(name))
                .toList();
    }

    /** The methods above this one that it overrides. */
    public List<ExecutableElement> overriddenBy(ExecutableElement method) {
        TypeElement owner = ProgramModel.ownerOf(method);
        return program.supertypes(owner).stream()
                .flatMap(above -> methodsNamed(above, method.getSimpleName()).stream())
                .filter(other -> program.elements.overrides(method, other, owner))
                .toList();
    }

    /** The classes with source that an object of this type can have. */
    public List<TypeElement> concreteSubclasses(TypeElement type) {
        return subclasses.computeIfAbsent(
                type,
                unused -> classes.keySet().stream()
                        .filter(other -> !other.getModifiers().contains(Modifier.ABSTRACT)
                                && program.supertypes(other).contains(type))
                        .toList());
    }

    /** Whether this is an interface of one of the program's remote classes. */
    public boolean mayBeRemote(TypeElement type) {
        boolean condition = ProgramModel.isNamed(type, "java.util.concurrent.locks.Condition");
        return type.getKind().isInterface()
                && remoteClasses.stream()
                        .anyMatch(remote -> condition
                                ? ProgramModel.isNamed(remote, "jp.sync.RemoteLock")
                                : program.supertypes(remote).contains(type));
    }

    public static @Nullable TypeElement classAround(Element element) {
        Element around = element.getEnclosingElement();
        while (around != null && !(around instanceof TypeElement)) {
            around = around.getEnclosingElement();
        }
        return (TypeElement) around;
    }
}
