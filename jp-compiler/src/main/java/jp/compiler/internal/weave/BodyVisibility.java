package jp.compiler.internal.weave;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Puts the user's code where coverage tools count it and javac cannot see it. They skip synthetic methods, and javac sees all
 * others unless they are private. So each body ends up private and not synthetic. One that other classes can call or override
 * leaves a synthetic method in its place, which forwards to it. This comes last, so no other pass meets a forwarder of its own
 * compilation.
 */
final class BodyVisibility {
    private static final int KEPT_BY_BODY = Opcodes.ACC_STATIC | Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_STRICT;

    /** @param fixed whether no subclass can override it */
    private record Forwarded(String nest, boolean fixed) {}

    /** By class, name and descriptor. */
    private final Map<String, Forwarded> forwarded = new HashMap<>();

    private BodyVisibility() {}

    static void apply(Collection<WovenClass> wovenClasses, Collection<List<ClassNode>> companions) {
        BodyVisibility pass = new BodyVisibility();
        wovenClasses.forEach(currentClass -> pass.reveal(currentClass.node));
        wovenClasses.forEach(currentClass -> pass.bypassForwarders(currentClass.node));
        companions.forEach(generated -> generated.forEach(pass::bypassForwarders));
    }

    private void reveal(ClassNode node) {
        for (MethodNode method : List.copyOf(node.methods)) {
            MethodNode body = ClassIndex.declared(node, method.name, Abi.ownDescriptor(method.desc));
            if (method.name.equals(Companion.INITIALIZER)) {
                method.access &= ~Opcodes.ACC_SYNTHETIC;
            } else if (body != null
                    && MethodNodes.hasCode(body)
                    && !AccessFlags.hasAny(method.access, Opcodes.ACC_SYNTHETIC)) {
                if (AccessFlags.hasAny(body.access, Opcodes.ACC_PRIVATE)) {
                    body.access &= ~Opcodes.ACC_SYNTHETIC;
                } else {
                    forwardTo(node, body);
                }
            }
        }
    }

    private void forwardTo(ClassNode node, MethodNode body) {
        boolean fixed = AccessFlags.hasAny(body.access | node.access, Opcodes.ACC_FINAL);
        forwarded.put(node.name + "." + body.name + body.desc, new Forwarded(nestOf(node), fixed));
        CodeEmitter forwarder = CodeEmitter.add(node, body.access & ~Opcodes.ACC_SYNCHRONIZED, body.name, body.desc);
        body.access = (body.access & KEPT_BY_BODY) | Opcodes.ACC_PRIVATE;
        body.desc = Abi.privateDescriptor(body.desc);
        if (!MethodNodes.isStatic(body)) {
            forwarder.loadThis();
        }
        forwarder.loadArgs(0, forwarder.getArgumentTypes().length - 1);
        forwarder.pushNull();
        int opcode = MethodNodes.isStatic(body) ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
        forwarder.emit(new MethodInsnNode(opcode, node.name, body.name, body.desc));
        forwarder.returnValue();
    }

    /** A forwarder costs a frame, which only a call that may reach an override, or that leaves its nest, need pay. */
    private void bypassForwarders(ClassNode caller) {
        for (MethodNode method : caller.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call) {
                    bypass(caller, call);
                }
            }
        }
    }

    private void bypass(ClassNode caller, MethodInsnNode call) {
        Forwarded target = forwarded.get(call.owner + "." + call.name + call.desc);
        boolean direct = target != null
                && target.nest.equals(nestOf(caller))
                && switch (call.getOpcode()) {
                    case Opcodes.INVOKESTATIC -> true;
                    case Opcodes.INVOKESPECIAL -> call.owner.equals(caller.name) || call.name.equals("<init>");
                    default -> target.fixed;
                };
        if (direct) {
            call.desc = Abi.privateDescriptor(call.desc);
        }
    }

    private static String nestOf(ClassNode node) {
        return Objects.requireNonNullElse(node.nestHostClass, node.name);
    }
}
