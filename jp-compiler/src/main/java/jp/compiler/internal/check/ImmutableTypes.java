package jp.compiler.internal.check;

import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/** Tells the declared types whose values a local call passes as they are, whatever their class turns out to be. */
final class ImmutableTypes {
    /** The only hooks that Java's serialization calls on a record. */
    private static final Set<String> RECORD_HOOKS = Set.of("writeReplace", "readResolve");

    private final ProgramModel program;

    ImmutableTypes(ProgramModel program) {
        this.program = program;
    }

    /** True for primitives, immutable values and remote objects. */
    boolean neverCopied(TypeMirror type) {
        return neverCopied(type, false, new HashSet<>());
    }

    /** Tells the weaver, which sees only the type's erasure. */
    void note(@Nullable TypeMirror type) {
        TypeElement element = program.classOf(type);
        if (element != null && neverCopied(element.asType(), true, new HashSet<>())) {
            program.facts.addImmutable(program.internalName(element));
        }
    }

    /** @param strict whether to allow for a mutable subclass of a JDK class that is not final, such as BigDecimal */
    private boolean neverCopied(TypeMirror type, boolean strict, Set<TypeElement> assumed) {
        TypeElement element = program.classOf(type);
        if (element == null) {
            return type.getKind() != TypeKind.ARRAY;
        }
        if (element.getKind() == ElementKind.ENUM
                || program.isRemote(type)
                || program.isSubtype(type, "karmi.Immutable")) {
            return true;
        }
        if (Copier.isImmutableJdkClass(program.elements.getBinaryName(element).toString())) {
            return !strict || element.getModifiers().contains(Modifier.FINAL);
        }
        if (element.getKind() != ElementKind.RECORD || hasHook(element)) {
            return false;
        }
        // A record that holds its own kind is immutable if all else in it is.
        return !assumed.add(element)
                || element.getRecordComponents().stream().allMatch(part -> neverCopied(part.asType(), strict, assumed));
    }

    private static boolean hasHook(TypeElement record) {
        return ElementFilter.methodsIn(record.getEnclosedElements()).stream()
                .anyMatch(method -> RECORD_HOOKS.contains(method.getSimpleName().toString()));
    }
}
