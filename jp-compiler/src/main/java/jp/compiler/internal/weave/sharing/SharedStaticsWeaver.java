package jp.compiler.internal.weave.sharing;

import java.util.List;
import java.util.stream.Collectors;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.classfile.SharedMarks;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes one class's marked static variables, and the monitor that is likely to guard them, exist once for the job. */
public final class SharedStaticsWeaver {
    private final WovenClass currentClass;
    private final ClassNode node;

    public SharedStaticsWeaver(WovenClass currentClass) {
        this.currentClass = currentClass;
        this.node = currentClass.node;
    }

    /** The runtime initializes a remote class, and so needs only the names. Final variables are replicated as any others. */
    public void declareInRemoteClass() {
        List<FieldNode> variables = SharedMarks.staticsOf(node).stream()
                .filter(field -> SharedMarks.isChangingStatic(node, field))
                .toList();
        if (!variables.isEmpty()) {
            CodeEmitter code = currentClass.companion.override("String sharedStatics()");
            code.push(namesOf(variables));
            code.returnValue();
        }
    }

    /** Must come before the monitors are woven. */
    public void declareInPlainClass() {
        if (SharedMarks.sharesMonitor(node)) {
            node.visitAnnotation(Abi.SHARED_MONITOR.getDescriptor(), true);
            node.methods.stream()
                    .filter(method -> MethodNodes.isStatic(method)
                            && MethodNodes.hasCode(method)
                            && AccessFlags.hasAny(method.access, Opcodes.ACC_SYNCHRONIZED))
                    .forEach(this::lockByBlock);
        }
    }

    /** Writes what javac writes for {@code synchronized (Foo.class)}. */
    private void lockByBlock(MethodNode method) {
        method.access &= ~Opcodes.ACC_SYNCHRONIZED;
        Type result = Type.getReturnType(method.desc);
        int monitor = method.maxLocals++;
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        LabelNode handler = new LabelNode();
        InsnList code = method.instructions;
        MethodNodes.prepend(
                method,
                new LdcInsnNode(currentClass.type()),
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.ASTORE, monitor),
                new InsnNode(Opcodes.MONITORENTER),
                start);
        if (joinReturns(method)) {
            code.add(exit(monitor));
            code.add(MethodNodes.list(end, new InsnNode(result.getOpcode(Opcodes.IRETURN))));
        } else {
            code.add(end);
        }
        code.add(handler);
        code.add(exit(monitor));
        code.add(new InsnNode(Opcodes.ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
        method.maxStack += 2;
    }

    private static InsnList exit(int monitor) {
        return MethodNodes.list(new VarInsnNode(Opcodes.ALOAD, monitor), new InsnNode(Opcodes.MONITOREXIT));
    }

    /** Turns each return into a jump to the end of the code, and tells whether there was one. */
    private static boolean joinReturns(MethodNode method) {
        LabelNode end = new LabelNode();
        boolean returns = false;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (MethodNodes.isReturn(instruction)) {
                method.instructions.set(instruction, new JumpInsnNode(Opcodes.GOTO, end));
                returns = true;
            }
        }
        method.instructions.add(end);
        return returns;
    }

    /**
     * Ends a plain class's initializer by taking the first node's values. The JVM lets the initializer assign a final variable
     * twice, so that stays a constant for the JIT. Must come after the initializer's own code is woven.
     */
    public void finishPlainClass() {
        List<FieldNode> variables = SharedMarks.staticsOf(node);
        if (variables.isEmpty()) {
            return;
        }
        MethodNode initializer = ClassIndex.declared(node, "<clinit>", "()V");
        if (initializer == null) {
            CodeEmitter code = CodeEmitter.add(node, Opcodes.ACC_STATIC, "<clinit>", "()V");
            join(code, variables);
            return;
        }
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        LabelNode handler = new LabelNode();
        initializer.instructions.insert(start);
        joinReturns(initializer);
        initializer.instructions.add(end);
        CodeEmitter code = new CodeEmitter(node, initializer);
        join(code, variables);
        initializer.instructions.add(handler);
        code.push(currentClass.type());
        code.emit(Abi.SHARING.call("initializerFailed"));
        code.throwException();
        initializer.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
    }

    private void join(CodeEmitter code, List<FieldNode> variables) {
        Label done = code.newLabel();
        code.push(currentClass.type());
        code.push(namesOf(variables));
        code.emit(Abi.SHARING.call("joinStatics"));
        code.dup();
        code.ifNull(done);
        for (int i = 0; i < variables.size(); i++) {
            FieldNode field = variables.get(i);
            if (AccessFlags.hasAny(field.access, Opcodes.ACC_FINAL)) {
                code.dup();
                code.push(i);
                code.arrayLoad(Abi.OBJECT);
                code.unbox(Type.getType(field.desc));
                code.putStatic(currentClass.type(), field.name, Type.getType(field.desc));
            }
        }
        code.mark(done);
        code.pop();
        code.returnValue();
    }

    private static String namesOf(List<FieldNode> variables) {
        return variables.stream().map(field -> field.name).collect(Collectors.joining(","));
    }
}
