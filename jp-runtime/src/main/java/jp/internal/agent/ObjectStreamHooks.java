package jp.internal.agent;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import jp.internal.checks.ForeignHooks;
import jp.internal.reflect.MarkedFields;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts hooks into the JDK's object streams, since no call shows which shared arrays and marked fields they will find in a graph. */
final class ObjectStreamHooks {
    private final ClassFileSummary file;
    private final ClassNode node = new ClassNode();
    private final Class<?> stream;

    private ObjectStreamHooks(Class<?> stream) throws IOException {
        this.stream = stream;
        file = ClassFileSummary.ofJdk(stream);
        file.reader.accept(node, 0);
    }

    /** Checks each array before it is written. */
    static void checkOutput(Instrumentation jvm)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        ObjectStreamHooks output = new ObjectStreamHooks(ObjectOutputStream.class);
        InsnList check = new InsnList();
        check.add(new VarInsnNode(Opcodes.ALOAD, 1));
        check.add(new InsnNode(Opcodes.ICONST_0));
        check.add(new LdcInsnNode(Integer.MAX_VALUE));
        check.add(call(ForeignHooks.class, "read", "(Ljava/lang/Object;II)V"));
        output.codeOf("writeArray", "(Ljava/lang/Object;").insert(check);
        output.redefine(jvm);
    }

    /** Shares what has been read into marked fields. */
    static void shareInput(Instrumentation jvm) throws IOException, ClassNotFoundException, UnmodifiableClassException {
        ObjectStreamHooks input = new ObjectStreamHooks(ObjectInputStream.class);
        InsnList code = input.codeOf("readOrdinaryObject", "(");
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == Opcodes.ARETURN) {
                code.insertBefore(instruction, new InsnNode(Opcodes.DUP));
                code.insertBefore(instruction, call(MarkedFields.class, "deserialized", "(Ljava/lang/Object;)V"));
            }
        }
        input.redefine(jvm);
    }

    private static MethodInsnNode call(Class<?> hooks, String name, String descriptor) {
        String bridge = HookBridges.bridgeFor(Type.getInternalName(hooks), name, descriptor);
        return new MethodInsnNode(Opcodes.INVOKESTATIC, bridge, name, descriptor, false);
    }

    private InsnList codeOf(String name, String startOfDescriptor) {
        for (MethodNode method : node.methods) {
            if (method.name.equals(name) && method.desc.startsWith(startOfDescriptor)) {
                return method.instructions;
            }
        }
        throw new IllegalStateException("JDK " + Runtime.version() + " is not supported");
    }

    private void redefine(Instrumentation jvm) throws ClassNotFoundException, UnmodifiableClassException {
        ClassWriter writer = new ClassWriter(file.reader, ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        jvm.redefineClasses(
                new ClassDefinition(stream, ClassFileSummary.withVersion(writer.toByteArray(), file.majorVersion)));
    }
}
