package jp.compiler.internal.link;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.AccessFlags;
import jp.compiler.internal.classfile.ClassIndex;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.classfile.SharedMarks;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Tells what an instruction refers to, in the language's terms. */
public final class MemberResolver {
    public final ClassIndex index;
    public final CompilationFacts facts;

    /** The access that each of javac's accessors of a remote field makes, by its class and name. */
    public final Map<String, FieldInsnNode> fieldAccessors = new HashMap<>();

    public final PurityAnalysis purity;
    public final InitializerAnalysis initializers;

    public MemberResolver(ClassIndex index, CompilationFacts facts) {
        this.purity = new PurityAnalysis(this);
        this.initializers = new InitializerAnalysis(this);
        this.index = index;
        this.facts = facts;
    }

    public boolean neverCopied(Type type) {
        return switch (type.getSort()) {
            case Type.ARRAY -> false;
            case Type.OBJECT ->
                facts.isImmutable(type.getInternalName())
                        || (Copier.isImmutableJdkClass(type.getClassName()) && isFinal(type))
                        || index.isRemote(type);
            default -> true;
        };
    }

    private boolean isFinal(Type type) {
        ClassNode node = index.find(type.getInternalName());
        return node != null && AccessFlags.hasAny(node.access, Opcodes.ACC_FINAL);
    }

    /** Whether an object of this remote class may be one that moves. */
    public boolean canMove(Type type) {
        return index.supertypes(type.getInternalName()).stream()
                .noneMatch(node -> node.name.equals("jp/lang/Resident"));
    }

    /** Whether jpc compiled, or is compiling, this remote class. The runtime's own have no statics to look after. */
    public boolean isWoven(String className) {
        return index.isRemote(className) && ClassIndex.formatOf(index.find(className)) != null;
    }

    /** The variable of a remote class or object that an instruction uses, if it does. A shared one that can change is on every node. */
    public ClassIndex.@Nullable Field remoteField(AbstractInsnNode instruction) {
        if (!(instruction instanceof FieldInsnNode access) || !index.isRemote(access.owner)) {
            return null;
        }
        ClassIndex.Field field = index.field(access.owner, access.name, access.desc);
        return field != null
                        && isWoven(field.owner().name)
                        && !AccessFlags.hasAny(field.node().access, Opcodes.ACC_SYNTHETIC)
                        && !SharedMarks.isChangingStatic(field.owner(), field.node())
                ? field
                : null;
    }

    /** True also if the field cannot be found. */
    public boolean isVolatile(FieldInsnNode access) {
        ClassIndex.Field field = index.field(access.owner, access.name, access.desc);
        return field == null || AccessFlags.hasAny(field.node().access, Opcodes.ACC_VOLATILE);
    }

    public boolean isReplicated(ClassIndex.Field field) {
        return ClassIndex.declared(field.owner(), Abi.replicaMethod(field.node().name), "()" + field.node().desc)
                != null;
    }

    /** The body that own code calls in place of this method's handle, or null if the method has none. */
    public @Nullable MethodInsnNode bodyOf(MethodInsnNode call, String receiver) {
        String descriptor = Abi.ownDescriptor(call.desc);
        if (call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE) {
            String owner = index.isRemote(call.owner) ? call.owner : receiver;
            return index.method(owner, call.name, descriptor) == null
                    ? null
                    : new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, call.name, descriptor, false);
        }
        // Without virtual dispatch only the very method's body will do, not one that forwards to an override.
        ClassIndex.Method method = index.method(call.owner, call.name, call.desc);
        return method == null || ClassIndex.declared(method.owner(), call.name, descriptor) == null
                ? null
                : new MethodInsnNode(call.getOpcode(), call.owner, call.name, descriptor, call.itf);
    }

    public static MethodInsnNode initialize(String qualifier, String declaringClass) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, qualifier, Abi.initializeMethod(declaringClass), "()V", false);
    }

    public boolean returnsLazyValue(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        return result.getSort() == Type.OBJECT
                && index.supertypes(result.getInternalName()).stream()
                        .anyMatch(type -> PathRules.LAZY_TYPES.contains(type.name.replace('/', '.')));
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
