package karmi.batch.internal.processor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import karmi.batch.gen.BatchOf;
import org.jspecify.annotations.Nullable;

/** Says which types are remote, and what can be called on them. */
final class RemoteTypes {
    private static final String REMOTE = "java.rmi.Remote";
    private static final String KIND = "karmi.reference.spi.plan.RemoteKind";

    private final Elements elements;
    private final Types types;

    RemoteTypes(ProcessingEnvironment environment) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
    }

    static TypeElement elementOf(DeclaredType type) {
        return (TypeElement) type.asElement();
    }

    static @Nullable AnnotationMirror annotation(Element element, String name) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (elementOf(mirror.getAnnotationType()).getQualifiedName().contentEquals(name)) {
                return mirror;
            }
        }
        return null;
    }

    /** The roots themselves, {@code Remote} and the base of remote classes, are not: they have nothing to call. */
    boolean isRemote(TypeElement type) {
        for (DeclaredType ancestor : lineageOf(type.asType())) {
            TypeElement element = elementOf(ancestor);
            boolean isRoot = type.getKind().isInterface()
                    ? element.getQualifiedName().contentEquals(REMOTE)
                    : annotation(element, KIND) != null;
            if (isRoot && !element.equals(type)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    DeclaredType asRemote(@Nullable TypeMirror type) {
        return type != null && type.getKind() == TypeKind.DECLARED && isRemote(elementOf((DeclaredType) type))
                ? (DeclaredType) type
                : null;
    }

    /** The type of the elements, if this is an array or {@code Iterable} of a remote type. */
    @Nullable
    DeclaredType remoteElementOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return asRemote(((ArrayType) type).getComponentType());
        }
        for (DeclaredType ancestor : lineageOf(type)) {
            if (elementOf(ancestor).getQualifiedName().contentEquals("java.lang.Iterable")
                    && !ancestor.getTypeArguments().isEmpty()) {
                TypeMirror element = ancestor.getTypeArguments().get(0);
                return asRemote(
                        element.getKind() == TypeKind.WILDCARD ? ((WildcardType) element).getExtendsBound() : element);
            }
        }
        return null;
    }

    /** The type and all its supertypes, with the classes before the interfaces. */
    private List<DeclaredType> lineageOf(TypeMirror type) {
        Map<Element, DeclaredType> found = new LinkedHashMap<>();
        Deque<TypeMirror> open = new ArrayDeque<>(List.of(type));
        while (!open.isEmpty()) {
            TypeMirror next = open.removeFirst();
            if (next.getKind() == TypeKind.DECLARED
                    && found.putIfAbsent(types.asElement(next), (DeclaredType) next) == null) {
                for (TypeMirror parent : types.directSupertypes(next)) {
                    if (types.asElement(parent).getKind().isInterface()) {
                        open.addLast(parent);
                    } else {
                        open.addFirst(parent);
                    }
                }
            }
        }
        return new ArrayList<>(found.values());
    }

    /** The instance methods that are not overridden, by their {@link #keyOf}, and without those that every object has. */
    Map<String, ExecutableElement> methodsOf(TypeElement type) {
        Map<String, ExecutableElement> methods = new LinkedHashMap<>();
        for (DeclaredType ancestor : lineageOf(type.asType())) {
            for (ExecutableElement method :
                    ElementFilter.methodsIn(ancestor.asElement().getEnclosedElements())) {
                if (!method.getModifiers().contains(Modifier.STATIC)
                        && !method.getModifiers().contains(Modifier.PRIVATE)
                        && !handlesBatches(method)) {
                    methods.merge(keyOf(method, type), method, (known, other) -> moreSpecific(known, other, type));
                }
            }
        }
        for (ExecutableElement method : ElementFilter.methodsIn(
                elements.getTypeElement("java.lang.Object").getEnclosedElements())) {
            methods.remove(keyOf(method, type));
        }
        return methods;
    }

    /** A method that takes or gives a batch's object is for local use, and cannot wait for that type to be generated. */
    private boolean handlesBatches(ExecutableElement method) {
        List<TypeMirror> used = new ArrayList<>(((ExecutableType) method.asType()).getParameterTypes());
        used.add(method.getReturnType());
        for (TypeMirror type : used) {
            if (type instanceof DeclaredType declared
                    && (type.getKind() == TypeKind.ERROR
                            ? willBeGenerated(
                                    declared.asElement().getSimpleName().toString(), method)
                            : annotation(declared.asElement(), BatchOf.class.getName()) != null)) {
                return true;
            }
        }
        return false;
    }

    private boolean willBeGenerated(String name, ExecutableElement user) {
        List<TypeElement> near = new ArrayList<>(
                ElementFilter.typesIn(elements.getPackageOf(user).getEnclosedElements()));
        for (int i = 0; i < near.size(); i++) {
            TypeElement type = near.get(i);
            if ((name.equals("B" + type.getSimpleName()) || name.equals("C" + type.getSimpleName()))
                    && isRemote(type)) {
                return true;
            }
            near.addAll(ElementFilter.typesIn(type.getEnclosedElements()));
        }
        return false;
    }

    private ExecutableElement moreSpecific(ExecutableElement known, ExecutableElement other, TypeElement type) {
        TypeMirror knownResult = types.erasure(signatureOf(known, type).getReturnType());
        TypeMirror otherResult = types.erasure(signatureOf(other, type).getReturnType());
        boolean narrower = otherResult.getKind() != TypeKind.VOID
                && !types.isSameType(otherResult, knownResult)
                && types.isSubtype(otherResult, knownResult);
        return narrower || elements.overrides(other, known, type) ? other : known;
    }

    ExecutableType signatureOf(ExecutableElement method, TypeElement type) {
        return (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), method);
    }

    /** Is equal for the methods that override each other in a type. */
    String keyOf(ExecutableElement method, TypeElement type) {
        return method.getSimpleName() + parametersOf(signatureOf(method, type));
    }

    /** The method's name and descriptor, as in a class file. */
    String descriptorOf(ExecutableElement method) {
        return method.getSimpleName()
                + parametersOf((ExecutableType) method.asType())
                + descriptorOf(method.getReturnType());
    }

    private String parametersOf(ExecutableType method) {
        StringBuilder text = new StringBuilder("(");
        method.getParameterTypes().forEach(parameter -> text.append(descriptorOf(parameter)));
        return text.append(')').toString();
    }

    private String descriptorOf(TypeMirror type) {
        return switch (type.getKind()) {
            case BOOLEAN -> "Z";
            case LONG -> "J";
            case BYTE, SHORT, CHAR, INT, FLOAT, DOUBLE, VOID ->
                type.getKind().name().substring(0, 1);
            case ARRAY -> "[" + descriptorOf(((ArrayType) type).getComponentType());
            case DECLARED ->
                "L"
                        + elements.getBinaryName(elementOf((DeclaredType) type))
                                .toString()
                                .replace('.', '/') + ";";
            case ERROR -> throw new UnresolvedTypeException();
            default -> descriptorOf(types.erasure(type));
        };
    }
}
