package jp.internal.agent;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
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

/**
 * Puts hooks into methods of the JDK, in a job that shares arrays. No call shows which arrays and marked fields an object stream will
 * find in a graph, and the JVM shows an agent no hidden class.
 */
final class JdkMethodHooks {
    private final ClassFileSummary file;
    private final ClassNode node = new ClassNode();
    private final Class<?> type;

    private JdkMethodHooks(Class<?> type) throws IOException {
        this.type = type;
        file = ClassFileSummary.ofJdk(type);
        file.reader.accept(node, 0);
    }

    /** Checks each array before it is written. */
    static void checkOutput(Instrumentation jvm)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        JdkMethodHooks output = new JdkMethodHooks(ObjectOutputStream.class);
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
        JdkMethodHooks input = new JdkMethodHooks(ObjectInputStream.class);
        InsnList code = input.codeOf("readOrdinaryObject", "(");
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == Opcodes.ARETURN) {
                code.insertBefore(instruction, new InsnNode(Opcodes.DUP));
                code.insertBefore(instruction, call(MarkedFields.class, "deserialized", "(Ljava/lang/Object;)V"));
            }
        }
        input.redefine(jvm);
    }

    /** Has the agent rewrite each hidden class. */
    static void rewriteHiddenClasses(Instrumentation jvm)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        JdkMethodHooks lookup = new JdkMethodHooks(MethodHandles.Lookup.class);
        for (String name : new String[] {"defineHiddenClass", "defineHiddenClassWithClassData"}) {
            InsnList rewrite = new InsnList();
            rewrite.add(new VarInsnNode(Opcodes.ALOAD, 0));
            rewrite.add(new VarInsnNode(Opcodes.ALOAD, 1));
            rewrite.add(call(RuntimeAgent.class, "hiddenClass", "(Ljava/lang/invoke/MethodHandles$Lookup;[B)[B"));
            rewrite.add(new VarInsnNode(Opcodes.ASTORE, 1));
            lookup.codeOf(name, "([B").insert(rewrite);
        }
        lookup.redefine(jvm);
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
                new ClassDefinition(type, ClassFileSummary.withVersion(writer.toByteArray(), file.majorVersion)));
    }
}
