package karmi.weaver.spi.link;

import java.util.List;
import karmi.serial.Copier;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Tells what an instruction of plain Java refers to. A compiler that has rewritten the code for remote classes overrides the
 * methods that concern those.
 */
public class BytecodeResolver {
    public final ClassIndex index;
    public final PurityAnalysis purity;
    public final InitializerAnalysis initializers;

    @SuppressWarnings("this-escape") // The analyses only keep it.
    public BytecodeResolver(ClassIndex index) {
        this.index = index;
        this.purity = new PurityAnalysis(this);
        this.initializers = new InitializerAnalysis(this);
    }

    /** The variable of a remote class or object that an instruction uses, if it does. */
    public ClassIndex.@Nullable Field remoteField(AbstractInsnNode instruction) {
        return null;
    }

    /** Whether this is a static variable of a remote class that every node keeps. */
    public boolean isReplicated(ClassIndex.Field field) {
        return false;
    }

    /** Whether this is a static variable that other nodes can assign. */
    public boolean isSharedStatic(ClassIndex.Field field) {
        return false;
    }

    /**
     * Whether a call runs this very code, here and without copies.
     *
     * @param own whether it is on the caller's own object
     */
    public boolean runsAsWritten(ClassIndex.Method method, boolean own) {
        return true;
    }

    /** Whether the classes of the caller's nest may get more private methods. */
    public boolean addsMethods() {
        return false;
    }

    /** The descriptor of the overload that an object's own code calls. */
    public String ownDescriptor(String descriptor) {
        return descriptor;
    }

    /** Undoes {@link #ownDescriptor}, and leaves any other descriptor as it is. */
    public String plainDescriptor(String descriptor) {
        return descriptor;
    }

    /** Whether a call only initializes a remote class, and perhaps reads a variable that every node keeps. */
    public boolean isInitializing(MethodInsnNode call) {
        return false;
    }

    /** Whether a call is part of a {@code synchronized} block. */
    public boolean isMonitorCall(MethodInsnNode call) {
        return false;
    }

    public boolean neverCopied(Type type) {
        return switch (type.getSort()) {
            case Type.ARRAY -> false;
            case Type.OBJECT -> Copier.isImmutableJdkClass(type.getClassName()) && isFinal(type);
            default -> true;
        };
    }

    private boolean isFinal(Type type) {
        ClassNode node = index.find(type.getInternalName());
        return node != null && AccessFlags.hasAny(node.access, Opcodes.ACC_FINAL);
    }

    /** True also if the field cannot be found. */
    public boolean isVolatile(FieldInsnNode access) {
        ClassIndex.Field field = index.field(access.owner, access.name, access.desc);
        return field == null || AccessFlags.hasAny(field.node().access, Opcodes.ACC_VOLATILE);
    }

    /** The first of some types that the JVM would not let a class cast to. */
    public @Nullable Type inaccessible(List<Type> types, String from) {
        for (Type type : types) {
            Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
            ClassNode node = element.getSort() == Type.OBJECT ? index.find(element.getInternalName()) : null;
            if (node != null
                    && !AccessFlags.hasAny(node.access, Opcodes.ACC_PUBLIC)
                    && !inSamePackage(node.name, from)) {
                return element;
            }
        }
        return null;
    }

    public static boolean inSamePackage(String first, String second) {
        return first.substring(0, first.lastIndexOf('/') + 1).equals(second.substring(0, second.lastIndexOf('/') + 1));
    }

    /** A class's name as messages give it. */
    public static String shortName(String className) {
        return className.substring(className.lastIndexOf('/') + 1).replace('$', '.');
    }
}
