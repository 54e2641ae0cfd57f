package jp.internal.agent;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes a static initializer tell {@code Initializers} when it begins, and when it returns or throws. */
final class InitializerRewriter extends MethodVisitor {
    private static final String HOOKS = "jp/internal/defaults/Initializers";

    private final ClassFile file;
    private final Label start = new Label();

    InitializerRewriter(ClassFile file, @Nullable MethodVisitor writer) {
        super(Opcodes.ASM9, writer);
        this.file = file;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        super.visitLdcInsn(file.name);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "begin", "(Ljava/lang/String;)V", false);
        super.visitLabel(start);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN) {
            end();
        }
        super.visitInsn(opcode);
    }

    /** The handler comes last, so that the initializer's own take precedence. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        Label handler = new Label();
        super.visitTryCatchBlock(start, handler, handler, null);
        super.visitLabel(handler);
        if (file.majorVersion >= Opcodes.V1_6) {
            super.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
        }
        end();
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(maxStack, maxLocals);
    }

    private void end() {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "end", "()V", false);
    }
}
