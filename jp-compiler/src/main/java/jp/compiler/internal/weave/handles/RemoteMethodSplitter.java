package jp.compiler.internal.weave.handles;

import java.util.ArrayList;
import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.link.BytecodeResolver;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Splits a remote class's methods. The method that the user declared becomes the smart handle, so that any Java code can
 * call it. Its code moves to the body: an overload, which javac ignores and stack traces show under the same name.
 */
public final class RemoteMethodSplitter {
    private final WovenClass currentClass;
    private final ClassNode node;

    public RemoteMethodSplitter(WovenClass currentClass) {
        this.currentClass = currentClass;
        this.node = currentClass.node;
    }

    /** Adds a method's body to the class. The method keeps its code. */
    public MethodNode addBody(MethodNode method) {
        MethodNode body = Abi.ownCopy(method);
        if (AccessFlags.hasAny(body.access, Opcodes.ACC_PROTECTED)) {
            // Own code includes inner classes, which are no subclasses.
            body.access ^= Opcodes.ACC_PROTECTED | Opcodes.ACC_PUBLIC;
        }
        node.methods.add(body);
        return body;
    }

    /** Replaces a method's code by its smart handle. */
    public void writeHandle(MethodNode method, TargetEffect effect) {
        if (AccessFlags.hasAny(method.access, Opcodes.ACC_ABSTRACT)) {
            return;
        }
        method.access &= ~(Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE);
        MethodNodes.removeCode(method);
        method.visitAnnotation(Abi.GENERATED.getDescriptor(), false);
        boolean isStatic = MethodNodes.isStatic(method);
        String key = method.name + method.desc;
        List<Operand> operands =
                new ArrayList<>(isStatic ? List.of() : List.of(new Operand("this", currentClass.type())));
        operands.addAll(Operand.named(method.desc, currentClass.facts.parameterNames.getOrDefault(key, List.of())));
        int opcode = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
        CodeEmitter handle = new CodeEmitter(node, method);
        if (isStatic) {
            handle.emit(MemberResolver.initialize(node.name, node.name));
        }
        currentClass.companion.addMethod(
                handle,
                new RemoteOperation(
                        key,
                        BytecodeResolver.shortName(node.name) + "." + method.name,
                        isStatic ? Place.NODE_ZERO : Place.OBJECT,
                        operands,
                        isStatic ? -1 : 0,
                        Type.getReturnType(method.desc),
                        false,
                        effect,
                        code -> {
                            code.pushNull();
                            code.emit(
                                    new MethodInsnNode(opcode, node.name, method.name, Abi.ownDescriptor(method.desc)));
                        }));
    }

    /**
     * Gives a body to each method that the class has only from an interface or from {@code Object}. It forwards to the
     * method itself, and a subclass's body overrides it, so own code reaches that without a copy. Superclasses come first.
     */
    public void addForwardingBodies() {
        forward("equals", "(Ljava/lang/Object;)Z");
        for (ClassNode supertype : currentClass.resolver.index.supertypes(node.name)) {
            if (AccessFlags.hasAny(supertype.access, Opcodes.ACC_INTERFACE)) {
                for (MethodNode method : supertype.methods) {
                    if (!AccessFlags.hasAny(method.access, Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) {
                        forward(method.name, method.desc);
                    }
                }
            }
        }
    }

    private void forward(String name, String descriptor) {
        ClassIndex.Method inherited =
                currentClass.resolver.index.method(node.name, name, Abi.ownDescriptor(descriptor));
        if (inherited != null && AccessFlags.hasAny(inherited.node().access, Opcodes.ACC_PUBLIC)) {
            return;
        }
        CodeEmitter code =
                CodeEmitter.add(node, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, name, Abi.ownDescriptor(descriptor));
        code.loadThis();
        code.loadArgs(0, Type.getArgumentCount(descriptor));
        code.emit(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, node.name, name, descriptor));
        code.returnValue();
    }
}
