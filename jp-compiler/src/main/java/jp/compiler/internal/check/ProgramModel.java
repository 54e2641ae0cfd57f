package jp.compiler.internal.check;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;

/** The language's questions about the types and members of one javac run. */
public final class ProgramModel {
    public static final String SHARED = "jp.lang.Shared";

    public final Trees trees;
    public final Types types;
    public final Elements elements;
    final CompilationFacts facts;
    final ImmutableTypes immutability = new ImmutableTypes(this);

    private final ClassIndex classPath;
    private final Map<Element, Boolean> shared = new HashMap<>();
    private final Set<Element> fromSource = new HashSet<>();
    private final Map<TypeElement, Set<TypeElement>> supertypes = new HashMap<>();
    private final Map<TypeElement, Set<String>> supertypeNames = new HashMap<>();

    public ProgramModel(JavacTask task, ClassIndex classPath, CompilationFacts facts) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.elements = task.getElements();
        this.classPath = classPath;
        this.facts = facts;
    }

    /** Notes a top-level class whose source javac has read, so that no older class file of it is consulted. */
    public void addSource(Element topLevel) {
        fromSource.add(topLevel);
    }

    /** Null for a primitive or an array. */
    public @Nullable TypeElement classOf(@Nullable TypeMirror type) {
        if (type == null) {
            return null;
        }
        return switch (type.getKind()) {
            case DECLARED, TYPEVAR, INTERSECTION ->
                types.erasure(type) instanceof DeclaredType erased ? (TypeElement) erased.asElement() : null;
            default -> null;
        };
    }

    public boolean isSubtype(@Nullable TypeMirror type, String qualifiedName) {
        TypeElement element = classOf(type);
        if (element == null) {
            return false;
        }
        Set<String> names = supertypeNames.get(element);
        if (names == null) {
            names = new HashSet<>();
            for (TypeElement above : supertypes(element)) {
                names.add(above.getQualifiedName().toString());
            }
            supertypeNames.put(element, names);
        }
        return names.contains(qualifiedName);
    }

    /** A class and all that it extends or implements. */
    public Set<TypeElement> supertypes(TypeElement type) {
        Set<TypeElement> all = supertypes.get(type);
        if (all == null) {
            all = new LinkedHashSet<>(List.of(type));
            supertypes.put(type, all);
            for (TypeMirror direct : types.directSupertypes(types.erasure(type.asType()))) {
                TypeElement above = classOf(direct);
                if (above != null) {
                    all.addAll(supertypes(above));
                }
            }
        }
        return all;
    }

    /** True for primitives, immutable values and remote objects. */
    public boolean isNeverCopied(TypeMirror type) {
        return immutability.neverCopied(type);
    }

    /** False also for a method in a class file, which does not say. */
    public boolean runsOnNodeZero(ExecutableElement method) {
        return isRemote(ownerOf(method))
                && facts.of(internalName(ownerOf(method))).onNodeZero.contains(keyOf(method));
    }

    public boolean isRemote(@Nullable TypeMirror type) {
        return isSubtype(type, "jp.lang.RemoteObject");
    }

    public boolean isRemote(@Nullable Element element) {
        return element instanceof TypeElement && isRemote(element.asType());
    }

    /** What spreads the tasks of one of the JDK's fork-join classes over the job. Null for any other class. */
    public static @Nullable String remoteTaskFor(@Nullable Element type) {
        return isNamed(type, "java.util.concurrent.RecursiveTask")
                ? "jp.lang.RemoteTask"
                : isNamed(type, "java.util.concurrent.RecursiveAction") ? "jp.lang.RemoteTask<Void>" : null;
    }

    /** The class that declares a field or a method. */
    public static TypeElement ownerOf(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    public static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC);
    }

    public static boolean isNamed(@Nullable Element element, String qualifiedName) {
        return element instanceof TypeElement type && type.getQualifiedName().contentEquals(qualifiedName);
    }

    public static boolean isAnnotated(Element element, String qualifiedName) {
        return element.getAnnotationMirrors().stream()
                .anyMatch(mirror -> isNamed(mirror.getAnnotationType().asElement(), qualifiedName));
    }

    /** Whether this is a variable of a remote class or object. Constants are not: javac copies them to their uses. */
    public boolean isRemoteField(@Nullable Element element) {
        return element instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD
                && field.getConstantValue() == null
                && !field.getSimpleName().contentEquals("this")
                && !field.getSimpleName().contentEquals("super")
                && !field.getSimpleName().contentEquals("class")
                && isRemote(field.getEnclosingElement());
    }

    /** Whether a remote class's variable was declared final, which its class file may no longer say. */
    public boolean isFinal(Element field) {
        if (field.getModifiers().contains(Modifier.FINAL)) {
            return true;
        }
        FormatAttribute format = formatOf(ownerOf(field));
        return format != null && format.wasFinal(field.getSimpleName().toString());
    }

    public boolean isReadOnly(Element field) {
        return isAnnotated(field, "jp.lang.ReadOnly");
    }

    /** Whether a variable is marked {@code @Shared}, itself or by its class. {@code SharedMarks} must agree with this. */
    public boolean isShared(Element element) {
        return shared.computeIfAbsent(element, ProgramModel::hasSharedMark);
    }

    private static boolean hasSharedMark(Element element) {
        if (!(element instanceof VariableElement variable)
                || variable.getKind() == ElementKind.ENUM_CONSTANT
                || variable.getSimpleName().contentEquals("class")) {
            return false;
        }
        if (variable.getKind() != ElementKind.FIELD) {
            return isAnnotated(variable, SHARED);
        }
        boolean isCovered = isStatic(variable) || variable.asType().getKind() == TypeKind.ARRAY;
        return variable.getConstantValue() == null
                && (isAnnotated(variable, SHARED) || (isCovered && isAnnotated(ownerOf(variable), SHARED)));
    }

    /** Whether the job has one monitor for this class. */
    public boolean sharesMonitor(TypeElement type) {
        return isRemote(type)
                || isAnnotated(type, SHARED)
                || type.getEnclosedElements().stream().anyMatch(member -> isStatic(member) && isShared(member));
    }

    /** Whether every node keeps this variable of a remote class. */
    public boolean isReplicated(Element field) {
        boolean isConstant = isFinal(field)
                && (isReadOnly(field) || immutability.neverCopied(field.asType()) || isAccessor(field.asType()));
        return isStatic(field) && (isConstant || isShared(field));
    }

    /** The method that a lambda of this type implements, if it is a functional interface. */
    public Optional<ExecutableElement> functionOf(TypeElement type) {
        return ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
                .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
                .filter(method -> !method.getSimpleName().contentEquals("equals"))
                .findFirst()
                .filter(method -> elements.isFunctionalInterface(type));
    }

    /** Whether this is a variable handle or a field updater, which each node makes for itself. */
    private boolean isAccessor(TypeMirror type) {
        TypeElement element = classOf(type);
        return element != null
                && element.getQualifiedName()
                        .toString()
                        .matches(
                                "java\\.lang\\.invoke\\.VarHandle|java\\.util\\.concurrent\\.atomic\\.\\w+FieldUpdater");
    }

    /** Null unless the class comes from a class file that jpc wrote. */
    @Nullable
    FormatAttribute formatOf(TypeElement type) {
        for (Element outer = type; outer != null; outer = outer.getEnclosingElement()) {
            if (fromSource.contains(outer)) {
                return null;
            }
        }
        return FormatAttribute.of(classPath.find(internalName(type)));
    }

    public String internalName(TypeElement type) {
        return elements.getBinaryName(type).toString().replace('.', '/');
    }

    /** The name and descriptor of a method, or of a constructor of a class that is not inner. */
    public String keyOf(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> descriptor(parameter.asType()))
                .collect(
                        Collectors.joining("", method.getSimpleName() + "(", ")" + descriptor(method.getReturnType())));
    }

    private String descriptor(TypeMirror type) {
        TypeElement element = classOf(type);
        if (element != null) {
            return "L" + internalName(element) + ";";
        }
        return switch (type.getKind()) {
            case ARRAY -> "[" + descriptor(((ArrayType) type).getComponentType());
            case BOOLEAN -> "Z";
            case LONG -> "J";
            default -> type.getKind().name().substring(0, 1);
        };
    }
}
