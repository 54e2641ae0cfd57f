package jp.compiler.internal.weave.closures;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.scope.OuterFields;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Weaves an inner, local or anonymous class whose objects are own code if own code made them. Each constructor has a copy
 * for own code, which sets a flag that no copy keeps. A method whose meaning depends on it holds its code twice.
 */
public final class InnerClassWeaver {
    private final WovenClass currentClass;
    private final ClassFacts facts;
    private final BodyWeaver bodies;

    public InnerClassWeaver(WovenClass currentClass, BodyWeaver bodies) {
        this.currentClass = currentClass;
        this.facts = currentClass.facts;
        this.bodies = bodies;
    }

    public void declareFlag() {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;
        currentClass.node.fields.add(new FieldNode(access, Abi.OWN_FLAG, "Z", null, null));
    }

    /** Whether a constructor call gives the new object own code's object as an enclosing instance. */
    public static boolean passesOwnOuter(StackFlow.Step call, @Nullable ClassNode made) {
        boolean captures = made != null && made.fields.stream().anyMatch(field -> OuterFields.isCaptured(field.name));
        return IntStream.range(1, captures ? call.operandCount() : 2)
                .anyMatch(position -> RoleValue.ofOperand(call, position, RoleValue.Kind.SELF) != null);
    }

    public OwnScope scopeOf(MethodNode ownConstructor) {
        Set<Integer> selves = new HashSet<>(facts.hasOwnOuter ? Set.of(0, 1) : Set.of(0));
        for (AbstractInsnNode instruction : ownConstructor.instructions) {
            if (instruction instanceof VarInsnNode parameter
                    && parameter.getNext() instanceof FieldInsnNode store
                    && store.getOpcode() == Opcodes.PUTFIELD
                    && OuterFields.isCaptured(store.name)) {
                selves.add(parameter.var);
            }
        }
        return new OwnScope(selves, facts.staticOwner);
    }

    public void weaveConstructor(MethodNode constructor, OwnScope scope) {
        bodies.weave(constructor, scope);
        Type[] parameters = Type.getArgumentTypes(constructor.desc);
        if (!scope.equals(OwnScope.OUTSIDE)) {
            MethodNodes.prepend(
                    constructor,
                    new VarInsnNode(Opcodes.ALOAD, 0),
                    new InsnNode(Opcodes.ICONST_1),
                    flag(Opcodes.PUTFIELD));
        } else if (parameters.length > 0
                && facts.hasOwnOuter
                && isEnclosingClass(parameters[0])
                && currentClass
                        .resolver
                        .facts
                        .of(parameters[0].getInternalName())
                        .isClosure()) {
            followOuter(constructor, parameters[0]);
        }
    }

    /** A class in the arguments of {@code super(...)} has no enclosing instance, and starts with what it captured. */
    private boolean isEnclosingClass(Type type) {
        return type.getSort() == Type.OBJECT && currentClass.node.name.startsWith(type.getInternalName() + "$");
    }

    /** An inner object of an inner object is whatever that one is, whoever makes it. */
    private void followOuter(MethodNode constructor, Type outer) {
        MethodNode prologue = new MethodNode(constructor.access, constructor.name, constructor.desc, null, null);
        CodeEmitter code = new CodeEmitter(currentClass.node, prologue);
        Label outside = code.newLabel();
        code.loadArg(0);
        code.getField(outer, Abi.OWN_FLAG, Type.BOOLEAN_TYPE);
        code.ifZCmp(CodeEmitter.EQ, outside);
        // No guard can be held round another constructor, so where objects move, this one's own code is outside code.
        code.loadThis();
        code.push(true);
        code.emit(flag(Opcodes.PUTFIELD));
        code.emit(Abi.GUARDS.call("areOn"));
        code.ifZCmp(CodeEmitter.NE, outside);
        code.loadThis();
        code.loadArgs();
        code.pushNull();
        code.invokeConstructor(currentClass.type(), new Method(constructor.name, Abi.ownDescriptor(constructor.desc)));
        code.returnValue();
        code.mark(outside);
        constructor.instructions.insert(prologue.instructions);
    }

    public void weaveMethod(MethodNode method) {
        MethodNode own = MethodNodes.copy(method);
        bodies.weave(method, OwnScope.OUTSIDE);
        OwnScope scope = new OwnScope(Set.of(0), facts.staticOwner);
        if (!bodies.weave(own, scope)) {
            return;
        }
        if (facts.staticOwner != null) {
            MethodNodes.prepend(own, MemberResolver.initialize(facts.staticOwner, facts.staticOwner));
        }
        LabelNode ownCode = new LabelNode();
        LabelNode outsideCode = new LabelNode();
        ClosureGuard guard = ClosureGuard.of(currentClass, own, scope);
        if (guard != null) {
            guard.wrap(outsideCode);
        }
        MethodNodes.prepend(
                method,
                new VarInsnNode(Opcodes.ALOAD, 0),
                flag(Opcodes.GETFIELD),
                new JumpInsnNode(Opcodes.IFNE, ownCode),
                outsideCode);
        MethodNodes.append(method, ownCode, own);
    }

    private AbstractInsnNode flag(int opcode) {
        return new FieldInsnNode(opcode, currentClass.node.name, Abi.OWN_FLAG, "Z");
    }
}
