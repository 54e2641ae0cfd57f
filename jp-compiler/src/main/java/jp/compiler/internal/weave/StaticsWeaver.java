package jp.compiler.internal.weave;

import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.weave.handles.CompanionClass;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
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
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes a remote class's initialization away from the JVM, which would run it on every node, and inside the decoder of
 * the first stand-in. The runtime runs it once, and then initializes the replica class on each node that asks: a class
 * whose final fields hold the variables that every node keeps, so that the JIT treats them as constants.
 */
final class StaticsWeaver {
    /** A field of the companion, where reflection on the class does not show it. Not volatile, so that loops need not read it again. Reaching the replica class afterwards orders memory. */
    private static final String READY = "ready";

    private static final Method TOUCH = Method.getMethod("void touch()");

    final ClassNode replicas;

    private final WovenClass currentClass;
    private final Type type;
    private final List<FieldNode> replicated;

    StaticsWeaver(WovenClass currentClass) {
        this.currentClass = currentClass;
        this.type = currentClass.type();
        this.replicas = CompanionClass.nestmateOf(currentClass.node, Companion.SUFFIX + "Replicas", Abi.OBJECT);
        this.replicated = currentClass.node.fields.stream()
                .filter(field -> currentClass.facts.replicated.contains(field.name))
                .toList();
    }

    /** The JVM lets only its own initializer set a static final. Returns the variables that lose the modifier. */
    static List<String> stripFinal(ClassNode node) {
        int kind = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        List<FieldNode> finals = node.fields.stream()
                .filter(field ->
                        (field.access & kind) == (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL) && field.value == null)
                .toList();
        finals.forEach(field -> field.access &= ~Opcodes.ACC_FINAL);
        return finals.stream().map(field -> field.name).toList();
    }

    /** Adds the generated members. Returns the method that now holds the user's initializer, if there is one. */
    @Nullable
    MethodNode declare() {
        currentClass.companion.node.fields.add(new FieldNode(CodeEmitter.PRIVATE_STATIC, READY, "Z", null, null));
        writeInitialize();
        replicated.forEach(this::writeReplicaMethod);
        writeReplicas();
        writeTransfers();
        MethodNode initializer = extractInitializer();
        if (initializer != null) {
            CodeEmitter code = currentClass.companion.override("void runInitializer()");
            code.invokeStatic(type, new Method(initializer.name, initializer.desc));
            code.returnValue();
        }
        return initializer;
    }

    /** Leaves only javac's set-up of assertions, which comes first, in the JVM's initializer. */
    private @Nullable MethodNode extractInitializer() {
        MethodNode jvm = ClassIndex.declared(currentClass.node, "<clinit>", "()V");
        if (jvm == null) {
            return null;
        }
        MethodNode user = MethodNodes.copy(jvm);
        user.name = Companion.INITIALIZER;
        user.access = CodeEmitter.PRIVATE_STATIC;
        AbstractInsnNode[] kept = jvm.instructions.toArray();
        AbstractInsnNode[] moved = user.instructions.toArray();
        int split = 0;
        for (int i = 0; i < kept.length; i++) {
            if (kept[i].getOpcode() == Opcodes.PUTSTATIC
                    && ((FieldInsnNode) kept[i]).name.equals("$assertionsDisabled")) {
                split = i + 1;
            }
        }
        for (int i = 0; i < kept.length; i++) {
            if (i >= split) {
                jvm.instructions.remove(kept[i]);
            } else if (moved[i].getOpcode() >= 0) {
                user.instructions.remove(moved[i]);
            }
        }
        jvm.instructions.add(new InsnNode(Opcodes.RETURN));
        jvm.tryCatchBlocks.clear();
        jvm.localVariables = null;
        jvm.visibleLocalVariableAnnotations = null;
        jvm.invisibleLocalVariableAnnotations = null;
        if (MethodNodes.next(user.instructions.getFirst()).getOpcode() == Opcodes.RETURN) {
            return null;
        }
        currentClass.node.methods.add(user);
        return user;
    }

    private void writeInitialize() {
        CodeEmitter code = CodeEmitter.add(
                currentClass.node, CodeEmitter.PUBLIC_STATIC, Abi.initializeMethod(currentClass.node.name), "()V");
        ifReady(code, () -> code.invokeStatic(replicasType(), TOUCH));
        code.returnValue();
    }

    /** While the class's own initialization is under way, the variable has whatever value it has so far. */
    private void writeReplicaMethod(FieldNode field) {
        CodeEmitter code = CodeEmitter.add(
                currentClass.node, CodeEmitter.PUBLIC_STATIC, Abi.replicaMethod(field.name), "()" + field.desc);
        ifReady(code, () -> code.getStatic(replicasType(), field.name, Type.getType(field.desc)));
        code.getStatic(type, field.name, Type.getType(field.desc));
        code.returnValue();
    }

    /** Returns what the fast path leaves, or else initializes the class and goes on. */
    private void ifReady(CodeEmitter code, Runnable fastPath) {
        Label slow = code.newLabel();
        code.getStatic(Type.getObjectType(currentClass.companion.node.name), READY, Type.BOOLEAN_TYPE);
        code.ifZCmp(CodeEmitter.EQ, slow);
        fastPath.run();
        code.returnValue();
        code.mark(slow);
        code.emit(currentClass.companion.instance());
        code.invokeVirtual(Abi.COMPANION, Method.getMethod("void initialize()"));
    }

    private void writeReplicas() {
        CodeEmitter.add(replicas, CodeEmitter.PRIVATE_STATIC, TOUCH.getName(), TOUCH.getDescriptor())
                .returnValue();
        CodeEmitter code = CodeEmitter.add(replicas, Opcodes.ACC_STATIC, "<clinit>", "()V");
        for (FieldNode field : replicated) {
            replicas.fields.add(
                    new FieldNode(CodeEmitter.PRIVATE_STATIC | Opcodes.ACC_FINAL, field.name, field.desc, null, null));
            code.getStatic(type, field.name, Type.getType(field.desc));
            code.putStatic(replicasType(), field.name, Type.getType(field.desc));
        }
        code.returnValue();

        CodeEmitter publish = currentClass.companion.override("void publish()");
        publish.invokeStatic(replicasType(), TOUCH);
        publish.push(true);
        publish.putStatic(Type.getObjectType(currentClass.companion.node.name), READY, Type.BOOLEAN_TYPE);
        publish.returnValue();
    }

    private void writeTransfers() {
        if (replicated.isEmpty()) {
            return;
        }
        CodeEmitter read = currentClass.companion.override("Object[] readReplicated()");
        CodeEmitter write = currentClass.companion.override("void writeReplicated(Object[])");
        read.push(replicated.size());
        read.newArray(Abi.OBJECT);
        for (int i = 0; i < replicated.size(); i++) {
            FieldNode field = replicated.get(i);
            Type fieldType = Type.getType(field.desc);
            read.dup();
            read.push(i);
            read.getStatic(type, field.name, fieldType);
            read.valueOf(fieldType);
            read.arrayStore(Abi.OBJECT);
            write.loadArg(0);
            write.push(i);
            write.arrayLoad(Abi.OBJECT);
            write.unbox(fieldType);
            write.putStatic(type, field.name, fieldType);
        }
        read.returnValue();
        write.returnValue();
    }

    private Type replicasType() {
        return Type.getObjectType(replicas.name);
    }
}
