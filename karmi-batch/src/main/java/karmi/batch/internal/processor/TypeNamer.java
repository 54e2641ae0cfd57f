package karmi.batch.internal.processor;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;

/** Writes types for a source file in one package. A mirror's own text has annotations where Java allows none. */
final class TypeNamer {
    /** The package cannot name a type. */
    static final class Hidden extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Elements elements;
    private final PackageElement from;

    TypeNamer(Elements elements, PackageElement from) {
        this.elements = elements;
        this.from = from;
    }

    boolean canUse(Element member) {
        return !member.getModifiers().contains(Modifier.PRIVATE)
                && (member.getModifiers().contains(Modifier.PUBLIC)
                        || elements.getPackageOf(member).equals(from));
    }

    boolean canName(TypeElement type) {
        return canUse(type) && (!(type.getEnclosingElement() instanceof TypeElement outer) || canName(outer));
    }

    String of(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> of(((ArrayType) type).getComponentType()) + "[]";
            case DECLARED -> declared((DeclaredType) type);
            case TYPEVAR -> ((TypeVariable) type).asElement().getSimpleName().toString();
            case WILDCARD -> wildcard((WildcardType) type);
            case INTERSECTION ->
                ((IntersectionType) type).getBounds().stream().map(this::of).collect(Collectors.joining(" & "));
            case ERROR -> throw new UnresolvedTypeException();
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    private String declared(DeclaredType type) {
        TypeElement element = RemoteTypes.elementOf(type);
        if (!canName(element)) {
            throw new Hidden();
        }
        TypeMirror outer = type.getEnclosingType();
        String name = outer.getKind() == TypeKind.DECLARED
                ? of(outer) + "." + element.getSimpleName()
                : element.getQualifiedName().toString();
        return name + argumentsOf(type);
    }

    private String wildcard(WildcardType type) {
        if (type.getExtendsBound() != null) {
            return "? extends " + of(type.getExtendsBound());
        }
        return type.getSuperBound() != null ? "? super " + of(type.getSuperBound()) : "?";
    }

    String argumentsOf(DeclaredType type) {
        return bracketed(type.getTypeArguments().stream().map(this::of).toList());
    }

    /** Declares type variables with their bounds. */
    String declare(List<? extends TypeMirror> variables) {
        return bracketed(variables.stream()
                .map(variable -> {
                    String bound = of(((TypeVariable) variable).getUpperBound());
                    return of(variable) + (bound.equals("java.lang.Object") ? "" : " extends " + bound);
                })
                .toList());
    }

    private static String bracketed(List<String> parts) {
        return parts.isEmpty() ? "" : "<" + String.join(", ", parts) + ">";
    }
}
