package jp.internal.agent;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes the hash code of an enum constant or a class that of its name, and so the same on every node, whoever asks.
 *
 * <p>It redefines {@code Enum.hashCode} and, since {@code Class} cannot gain a method, {@code Object.hashCode}, before
 * the program runs. {@code --patch-module} could do the same, but ends the sharing of class data.
 */
final class StableHashCodes {

    private static final String HASH_CODE = "hashCode";

    private StableHashCodes() {}

    /** Whether a call could show a hash code, as a number or as the order of a collection. */
    static boolean mayShowIn(String owner, String method) {
        if (method.equals(HASH_CODE) || method.equals("hash") || method.equals("deepHashCode")) {
            return !owner.equals("java/lang/String");
        }
        boolean makesTable = (owner.equals("java/util/Set") || owner.equals("java/util/Map"))
                ? method.startsWith("of") || method.equals("copyOf")
                : owner.contains("Hash") && !owner.contains("Linked");
        boolean collects = owner.equals("java/util/stream/Collectors")
                && (method.endsWith("Set") || method.endsWith("Map") || method.startsWith("groupingBy"));
        return owner.startsWith("java/") && (makesTable || collects);
    }

    static void install(Instrumentation jvm)
            throws IOException, ReflectiveOperationException, UnmodifiableClassException {
        ClassDefinition[] definitions = {rewrite(Object.class), rewrite(Enum.class), rewrite(MethodType.class)};
        JdkHashTables tables = new JdkHashTables(jvm);
        jvm.redefineClasses(definitions);
        tables.rehash();
    }

    private static ClassDefinition rewrite(Class<?> type) throws IOException {
        ClassFileSummary file = ClassFileSummary.ofJdk(type);
        ClassWriter writer = new ClassWriter(file.reader, 0);
        ClassVisitor rewriter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] thrown) {
                if (!name.equals(HASH_CODE)) {
                    return super.visitMethod(access, name, descriptor, signature, thrown);
                }
                MethodVisitor code = super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, null, null);
                if (type == MethodType.class) {
                    return keepingIdentityHashes(code);
                }
                code.visitCode();
                if (type == Enum.class) {
                    returnHashOfName(code, "java/lang/Enum", "name");
                } else {
                    writeObjectsHashCode(code);
                }
                code.visitMaxs(1, 1);
                return null;
            }
        };
        file.reader.accept(rewriter, 0);
        return new ClassDefinition(type, ClassFileSummary.withVersion(writer.toByteArray(), file.majorVersion));
    }

    /** Method types are interned by the hash codes that their classes have had so far. */
    private static MethodVisitor keepingIdentityHashes(MethodVisitor code) {
        return new MethodVisitor(Opcodes.ASM9, code) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (!name.equals(HASH_CODE) || !descriptor.equals("()I")) {
                    throw new IllegalStateException("JDK " + Runtime.version() + " is not supported");
                }
                callIdentityHashCode(code);
            }
        };
    }

    private static void writeObjectsHashCode(MethodVisitor code) {
        Label other = new Label();
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitTypeInsn(Opcodes.INSTANCEOF, "java/lang/Class");
        code.visitJumpInsn(Opcodes.IFEQ, other);
        returnHashOfName(code, "java/lang/Class", "getName");
        code.visitLabel(other);
        code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        callIdentityHashCode(code);
        code.visitInsn(Opcodes.IRETURN);
    }

    private static void returnHashOfName(MethodVisitor code, String owner, String getter) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitTypeInsn(Opcodes.CHECKCAST, owner);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, getter, "()Ljava/lang/String;", false);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/String", HASH_CODE, "()I", false);
        code.visitInsn(Opcodes.IRETURN);
    }

    private static void callIdentityHashCode(MethodVisitor code) {
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, "java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I", false);
    }
}
