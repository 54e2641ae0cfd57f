package jp.compiler.internal.weave.closures;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.classfile.SharedMarks;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.monitors.MonitorWeaver;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Weaves one class's lambdas. A lambda has the scope of the code that makes it, and a copy of it is outside code, so its
 * method exists once for each scope in which it means something else.
 */
public final class LambdaWeaver {
    /** Where the metafactory's arguments name the lambda's method. */
    private static final int IMPLEMENTATION = 1;

    private record Key(String method, OwnScope scope) {}

    private record Variant(MethodNode method, boolean usesScope) {}

    private final WovenClass currentClass;
    private final BodyWeaver bodies;
    private final Map<String, MethodNode> originals = new HashMap<>();
    private final Map<Key, Variant> variants = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    /** Takes the lambdas' methods out of the class. Those that are used come back woven. */
    public LambdaWeaver(WovenClass currentClass, BodyWeaver bodies) {
        this.bodies = bodies;
        this.currentClass = currentClass;
        for (MethodNode method : List.copyOf(currentClass.node.methods)) {
            if (AccessFlags.hasAny(method.access, Opcodes.ACC_SYNTHETIC) && method.name.startsWith("lambda$")) {
                originals.put(method.name + method.desc, method);
                currentClass.node.methods.remove(method);
            }
        }
    }

    public static boolean isLambda(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
    }

    /** Returns whether the lambda means something else in outside code. */
    public boolean weave(Step step, InvokeDynamicInsnNode site, OwnScope scope) {
        Handle target = (Handle) site.bsmArgs[IMPLEMENTATION];
        MethodNode original = target.getOwner().equals(currentClass.node.name)
                ? originals.get(target.getName() + target.getDesc())
                : null;
        if (original == null && needsLambda(target, step, scope)) {
            original = lambdaFor(target, site);
        }
        Handle copy = target;
        boolean usesScope = false;
        if (original != null) {
            Variant own = variant(original, new OwnScope(capturedSelves(step), scope.statics()));
            usesScope = own.usesScope;
            target = handleOf(own.method);
            copy = usesScope ? handleOf(variant(original, OwnScope.OUTSIDE).method) : target;
        }
        int number = currentClass.companion.nextLambda();
        Handle link = Abi.CLOSURES.handle("link");
        currentClass.companion.addLambda(
                new InvokeDynamicInsnNode(site.name, site.desc, link, arguments(site, number, copy)));
        site.bsmArgs = arguments(site, number, target);
        site.bsm = link;
        return usesScope;
    }

    private Object[] arguments(InvokeDynamicInsnNode site, int number, Handle implementation) {
        List<Object> arguments = new ArrayList<>(List.of(site.bsmArgs));
        arguments.set(IMPLEMENTATION, implementation);
        arguments.addAll(0, List.of(currentClass.type(), number));
        return arguments.toArray();
    }

    /** What is captured fills the first parameters of the lambda's method, from its receiver on. */
    private static Set<Integer> capturedSelves(Step step) {
        Set<Integer> selves = new HashSet<>();
        int slot = 0;
        for (int position = 0; position < step.operandCount(); position++) {
            if (RoleValue.ofOperand(step, position, RoleValue.Kind.SELF) != null) {
                selves.add(slot);
            }
            slot += step.operand(position).getSize();
        }
        return selves;
    }

    private Variant variant(MethodNode original, OwnScope scope) {
        Key key = new Key(original.name + original.desc, scope);
        Variant variant = variants.get(key);
        if (variant == null) {
            MethodNode method = MethodNodes.copy(original);
            for (int i = 1; !names.add(method.name); i++) {
                method.name = original.name + "$" + i;
            }
            variant = new Variant(method, bodies.weave(method, scope));
            if (variant.usesScope && scope.statics() != null) {
                // As in Java, a thread that the static initializer starts waits for its end.
                MethodNodes.prepend(method, MemberResolver.initialize(scope.statics(), scope.statics()));
            }
            ClosureGuard guard = variant.usesScope ? ClosureGuard.of(currentClass, method, scope) : null;
            if (guard != null) {
                LabelNode leftBehind = new LabelNode();
                guard.wrap(leftBehind);
                runInstead(method, leftBehind, variant(original, OwnScope.OUTSIDE).method);
            }
            currentClass.node.methods.add(method);
            variants.put(key, variant);
            if (!variant.usesScope) {
                variants.putIfAbsent(new Key(key.method, OwnScope.OUTSIDE), variant);
            }
        }
        return variant;
    }

    private void runInstead(MethodNode method, LabelNode label, MethodNode outside) {
        CodeEmitter code = new CodeEmitter(currentClass.node, method);
        method.instructions.add(label);
        if (!MethodNodes.isStatic(method)) {
            code.loadThis();
        }
        code.loadArgs();
        Handle target = handleOf(outside);
        code.emit(new MethodInsnNode(
                opcodeOf(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface()));
        code.returnValue();
    }

    private Handle handleOf(MethodNode method) {
        boolean inInterface = AccessFlags.hasAny(currentClass.node.access, Opcodes.ACC_INTERFACE);
        int kind = MethodNodes.isStatic(method)
                ? Opcodes.H_INVOKESTATIC
                : inInterface ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
        return new Handle(kind, currentClass.node.name, method.name, method.desc, inInterface);
    }

    /** Whether a method reference is more than a call of a smart handle: a remote {@code new}, a use of a monitor, or a call in own code. */
    private boolean needsLambda(Handle target, Step step, OwnScope scope) {
        ClassIndex index = currentClass.resolver.index;
        boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
        if (MonitorWeaver.replacementOf(target.getOwner(), target.getName(), target.getDesc(), isStatic) != null) {
            return true;
        }
        // A method that implements it may lack the marks.
        if (SharedMarks.parametersOf(index, target.getOwner(), target.getName(), target.getDesc()).length > 0) {
            return true;
        }
        return switch (target.getTag()) {
            case Opcodes.H_NEWINVOKESPECIAL ->
                index.isRemote(target.getOwner())
                        || currentClass.resolver.facts.of(target.getOwner()).isClosure();
            case Opcodes.H_INVOKESTATIC -> scope.statics() != null && index.isRemote(target.getOwner());
            // Only the class itself may link this kind, and a copy is made by the companion.
            case Opcodes.H_INVOKESPECIAL -> true;
            default -> {
                RoleValue self = RoleValue.ofOperand(step, 0, RoleValue.Kind.SELF);
                yield self != null && index.isRemote(self.type);
            }
        };
    }

    /** Writes the method that javac would have written for the same call as a lambda. */
    private MethodNode lambdaFor(Handle target, InvokeDynamicInsnNode site) {
        Type owner = Type.getObjectType(target.getOwner());
        boolean creates = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (!creates && target.getTag() != Opcodes.H_INVOKESTATIC) {
            Type[] captured = Type.getArgumentTypes(site.desc);
            parameters.add(0, captured.length > 0 ? captured[0] : owner);
        }
        Type result = creates ? owner : Type.getReturnType(target.getDesc());
        String descriptor = Type.getMethodDescriptor(result, parameters.toArray(new Type[0]));
        MethodNode method = new MethodNode(
                CodeEmitter.PRIVATE_STATIC, "lambda$reference$" + originals.size(), descriptor, null, null);
        CodeEmitter code = new CodeEmitter(currentClass.node, method);
        int line = MethodNodes.lineOf(site);
        if (line > 0) {
            Label start = code.mark();
            code.visitLineNumber(line, start);
        }
        if (creates) {
            code.newInstance(owner);
            code.dup();
        }
        code.loadArgs();
        code.emit(new MethodInsnNode(
                opcodeOf(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface()));
        code.returnValue();
        method.maxLocals = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        method.maxStack = method.maxLocals + 2;
        originals.put(method.name + method.desc, method);
        return method;
    }

    private static int opcodeOf(Handle target) {
        return switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            // javac makes a lambda of super::m itself, so a special call here is of a private method.
            default -> target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        };
    }
}
