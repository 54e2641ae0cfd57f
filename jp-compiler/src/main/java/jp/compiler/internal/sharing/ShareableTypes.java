package jp.compiler.internal.sharing;

import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import org.jspecify.annotations.Nullable;

/** Tells which types rule out all that a shared variable may hold: primitives, immutable values, remote objects and arrays of these. */
public final class ShareableTypes {
    /** The types that an array can have, other than those of arrays. */
    private static final Set<String> ABOVE_ARRAYS =
            Set.of("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable");

    private final ProgramModel program;

    public ShareableTypes(ProgramModel program) {
        this.program = program;
    }

    /**
     * The class that cannot be shared, if the type or that of its elements is one. Where the type leaves it open, the runtime
     * decides.
     *
     * @param isExact whether the value is of this very class
     */
    public @Nullable TypeElement obstacleIn(@Nullable TypeMirror type, boolean isExact) {
        if (type instanceof ArrayType array) {
            return obstacleIn(array.getComponentType(), false);
        }
        TypeElement element = program.classOf(type);
        if (type == null || element == null || program.isNeverCopied(type)) {
            return null;
        }
        boolean isOpen = switch (element.getKind()) {
            case RECORD ->
                element.getRecordComponents().stream()
                        .noneMatch(part -> part.asType().getKind() == TypeKind.ARRAY || isCollection(part.asType()));
            case INTERFACE, ANNOTATION_TYPE -> !isExact && !isCollection(type);
            default -> !isExact && (canBeArray(type) || element.getModifiers().contains(Modifier.ABSTRACT));
        };
        return isOpen ? null : element;
    }

    /** Whether the type arguments of a collection allow its elements to be immutable or remote. An array in it would not be shared. */
    boolean mayHoldOnlyValues(@Nullable TypeMirror collection) {
        return collection instanceof DeclaredType declared
                && declared.getTypeArguments().stream()
                        .allMatch(element -> isCollection(element)
                                ? mayHoldOnlyValues(element)
                                : element.getKind() != TypeKind.ARRAY && obstacleIn(element, false) == null);
    }

    /** A remote class could implement these, but whoever marks one means the JDK's. */
    private boolean isCollection(TypeMirror type) {
        return Stream.of("java.util.List", "java.util.Set", "java.util.Map", "java.util.Collection")
                .anyMatch(name -> ProgramModel.isNamed(program.classOf(type), name));
    }

    public boolean canBeArray(TypeMirror type) {
        TypeElement element = program.classOf(type);
        return element == null
                ? type.getKind() == TypeKind.ARRAY
                : ABOVE_ARRAYS.contains(element.getQualifiedName().toString());
    }
}
