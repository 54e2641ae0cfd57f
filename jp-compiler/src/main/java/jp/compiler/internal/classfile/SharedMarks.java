package jp.compiler.internal.classfile;

import java.util.List;
import java.util.stream.IntStream;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the {@code @Shared} marks of a class file. {@code ProgramModel.isShared} must agree with this. */
public final class SharedMarks {
    private static final String SHARED = "Ljp/lang/Shared;";

    private SharedMarks() {}

    private static boolean isAmong(@Nullable List<AnnotationNode> annotations) {
        return annotations != null && annotations.stream().anyMatch(annotation -> annotation.desc.equals(SHARED));
    }

    public static boolean isShared(ClassNode owner, FieldNode field) {
        if (field.value != null || (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) != 0) {
            return false;
        }
        return isAmong(field.visibleAnnotations)
                || (isAmong(owner.visibleAnnotations) && (isStatic(field) || field.desc.startsWith("[")));
    }

    /** Whether this is a marked static variable that can be assigned after its class's initialization. */
    public static boolean isChangingStatic(ClassNode owner, FieldNode field) {
        if (!isStatic(field) || (field.access & Opcodes.ACC_FINAL) != 0 || !isShared(owner, field)) {
            return false;
        }
        FormatAttribute format = FormatAttribute.of(owner);
        return format == null || !format.wasFinal(field.name);
    }

    public static List<FieldNode> staticsOf(ClassNode owner) {
        return owner.fields.stream()
                .filter(field -> isStatic(field) && isShared(owner, field))
                .toList();
    }

    /** Whether the job has one monitor for this class, although it need not be remote. */
    public static boolean sharesMonitor(ClassNode owner) {
        return isAmong(owner.visibleAnnotations) || !staticsOf(owner).isEmpty();
    }

    private static boolean isStatic(FieldNode field) {
        return (field.access & Opcodes.ACC_STATIC) != 0;
    }

    /** The positions in the method's descriptor, in ascending order. */
    public static int[] parametersOf(ClassNode owner, MethodNode method) {
        List<AnnotationNode>[] annotations = method.visibleParameterAnnotations;
        if (annotations == null) {
            return new int[0];
        }
        // Annotations are numbered without the parameters that javac adds to a constructor. Captured variables come
        // last.
        int added = Type.getArgumentCount(method.desc) - method.visibleAnnotableParameterCount;
        long captured = owner.fields.stream()
                .filter(field -> field.name.startsWith("val$"))
                .count();
        int leading = (int) Math.max(0, added - captured);
        return IntStream.range(0, annotations.length)
                .filter(i -> isAmong(annotations[i]))
                .map(i -> i + leading)
                .toArray();
    }

    /** The marked parameters of the method that a call names. */
    public static int[] parametersOf(ClassIndex index, String owner, String name, String descriptor) {
        if (!owner.startsWith("java/")) {
            for (ClassNode type : index.supertypes(owner)) {
                MethodNode method = ClassIndex.declared(type, name, descriptor);
                if (method != null) {
                    return parametersOf(type, method);
                }
            }
        }
        return new int[0];
    }
}
