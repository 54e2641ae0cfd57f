package jp.compiler.internal.link;

import java.util.HashMap;
import java.util.Map;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.classfile.SharedMarks;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells what an instruction refers to, in the language's terms. */
public final class MemberResolver extends BytecodeResolver {
    public final CompilationFacts facts;

    /** The access that each of javac's accessors of a remote field makes, by its class and name. */
    public final Map<String, FieldInsnNode> fieldAccessors = new HashMap<>();

    public MemberResolver(ClassIndex index, CompilationFacts facts) {
        super(index);
        this.facts = facts;
    }

    @Override
    public boolean neverCopied(Type type) {
        return super.neverCopied(type)
                || (type.getSort() == Type.OBJECT && facts.isImmutable(type.getInternalName()))
                || index.isRemote(type);
    }

    @Override
    public boolean runsAsWritten(ClassIndex.Method method, boolean own) {
        ClassFacts owner = facts.of(method.owner().name);
        MethodNode node = method.node();
        return !owner.isClosure()
                && (!index.isRemote(method.owner().name)
                        || (MethodNodes.isStatic(node)
                                ? !owner.onNodeZero.contains(node.name + node.desc)
                                : own && !node.name.equals("<init>")));
    }

    @Override
    public boolean addsMethods() {
        return true;
    }

    @Override
    public String ownDescriptor(String descriptor) {
        return Abi.ownDescriptor(descriptor);
    }

    @Override
    public String plainDescriptor(String descriptor) {
        return Abi.plainDescriptor(descriptor);
    }

    @Override
    public boolean isInitializing(MethodInsnNode call) {
        return Abi.isInitializing(call);
    }

    @Override
    public boolean isMonitorCall(MethodInsnNode call) {
        return Abi.MONITORS.declares(call);
    }

    @Override
    public boolean isSharedStatic(ClassIndex.Field field) {
        return SharedMarks.isChangingStatic(field.owner(), field.node());
    }

    /** Whether an object of this remote class may be one that moves. */
    public boolean canMove(Type type) {
        return index.supertypes(type.getInternalName()).stream()
                .noneMatch(node -> node.name.equals("jp/lang/Resident"));
    }

    /** Whether jpc compiled, or is compiling, this remote class. The runtime's own have no statics to look after. */
    public boolean isWoven(String className) {
        return index.isRemote(className) && FormatAttribute.of(index.find(className)) != null;
    }

    /** The variable of a remote class or object that an instruction uses, if it does. A shared one that can change is on every node. */
    @Override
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

    @Override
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
}
