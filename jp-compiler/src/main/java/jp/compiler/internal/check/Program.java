package jp.compiler.internal.check;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.Objects;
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
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import jp.compiler.internal.classfile.ClassIndex;
import jp.compiler.internal.classfile.Facts;
import jp.compiler.internal.classfile.FormatAttribute;
import org.jspecify.annotations.Nullable;

/** The language's questions about the types and members of one javac run. */
public final class Program {
    final Trees trees;
    final Types types;
    final Elements elements;
    final Facts facts;
    final Immutability immutability = new Immutability(this);

    private final ClassIndex classPath;
    private final Set<Element> fromSource = new HashSet<>();

    public Program(JavacTask task, ClassIndex classPath, Facts facts) {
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
    @Nullable
    TypeElement classOf(@Nullable TypeMirror type) {
        if (type == null) {
            return null;
        }
        return switch (type.getKind()) {
            case DECLARED, TYPEVAR, INTERSECTION ->
                types.erasure(type) instanceof DeclaredType erased ? (TypeElement) erased.asElement() : null;
            default -> null;
        };
    }

    boolean isSubtype(@Nullable TypeMirror type, String qualifiedName) {
        TypeElement element = classOf(type);
        TypeElement ancestor = elements.getTypeElement(qualifiedName);
        return element != null
                && ancestor != null
                && types.isSubtype(types.erasure(element.asType()), types.erasure(ancestor.asType()));
    }

    boolean isRemote(@Nullable TypeMirror type) {
        return isSubtype(type, "jp.lang.RemoteObject");
    }

    boolean isRemote(@Nullable Element element) {
        return element instanceof TypeElement && isRemote(element.asType());
    }

    /** The class that declares a field or a method. */
    static TypeElement ownerOf(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC);
    }

    static boolean isNamed(@Nullable Element element, String qualifiedName) {
        return element instanceof TypeElement type && type.getQualifiedName().contentEquals(qualifiedName);
    }

    static boolean isAnnotated(Element element, String qualifiedName) {
        return element.getAnnotationMirrors().stream()
                .anyMatch(mirror -> isNamed(mirror.getAnnotationType().asElement(), qualifiedName));
    }

    /** Whether this is a variable of a remote class or object. Constants are not: javac copies them to their uses. */
    boolean isRemoteField(@Nullable Element element) {
        return element instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD
                && field.getConstantValue() == null
                && !field.getSimpleName().contentEquals("this")
                && !field.getSimpleName().contentEquals("super")
                && !field.getSimpleName().contentEquals("class")
                && isRemote(field.getEnclosingElement());
    }

    /** Whether a remote class's variable was declared final, which its class file may no longer say. */
    boolean isFinal(Element field) {
        if (field.getModifiers().contains(Modifier.FINAL)) {
            return true;
        }
        FormatAttribute format = formatOf(ownerOf(field));
        return format != null && format.wasFinal(field.getSimpleName().toString());
    }

    /** Whether every node keeps this variable of a remote class. */
    boolean isReplicated(Element field) {
        return isStatic(field)
                && isFinal(field)
                && (isAnnotated(field, "jp.lang.ReadOnly") || immutability.neverCopied(field.asType()));
    }

    /** Null unless the class comes from a class file that jpc wrote. */
    @Nullable
    FormatAttribute formatOf(TypeElement type) {
        for (Element outer = type; outer != null; outer = outer.getEnclosingElement()) {
            if (fromSource.contains(outer)) {
                return null;
            }
        }
        return ClassIndex.formatOf(classPath.find(internalName(type)));
    }

    String internalName(TypeElement type) {
        return elements.getBinaryName(type).toString().replace('.', '/');
    }

    /** The name and descriptor of a method, or of a constructor of a class that is not inner. */
    String keyOf(ExecutableElement method) {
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
