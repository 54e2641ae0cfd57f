package jp.internal.agent;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes a static initializer tell {@code Initializers} when it begins, and when it returns or throws. */
final class InitializerHookInserter extends MethodVisitor {
    private static final String HOOKS = "jp/internal/defaults/InitializerChanges";

    private final ClassHookInserter host;
    private final Label start = new Label();

    InitializerHookInserter(ClassHookInserter host, @Nullable MethodVisitor writer) {
        super(Opcodes.ASM9, writer);
        this.host = host;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        super.visitLdcInsn(host.file.name);
        hook("begin", "(Ljava/lang/String;)V");
        super.visitLabel(start);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN) {
            hook("end", "()V");
        }
        super.visitInsn(opcode);
    }

    /** The handler comes last, so that the initializer's own take precedence. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        Label handler = new Label();
        super.visitTryCatchBlock(start, handler, handler, null);
        super.visitLabel(handler);
        if (host.file.majorVersion >= Opcodes.V1_6) {
            super.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
        }
        hook("end", "()V");
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(maxStack, maxLocals);
    }

    private void hook(String name, String descriptor) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, host.hookClass(HOOKS, name, descriptor), name, descriptor, false);
    }
}
