package jp.internal.node;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import jp.internal.modules.ProgramModules;
import karmi.serial.spi.JdkAccess;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Calls the program's {@code main}. Its {@code run} method is in a hidden class, whose frames the JVM leaves out of stack
 * traces, so those show no launcher and no reflection below {@code main}.
 */
public abstract class MainTask implements Runnable {
    private static final String NAME = "jp/internal/node/MainTask";

    /** Read by the generated {@code run}. */
    protected String[] arguments = {};

    /** Set by the generated {@code run} unless {@code main} throws. */
    protected volatile boolean returned;

    protected MainTask() {}

    static MainTask of(MainMethod main, String[] arguments) throws NodeStartException {
        try {
            Lookup lookup = beside(main.type());
            String name = internalName(lookup.lookupClass()).concat("$Main");
            Class<?> type = lookup.defineHiddenClass(generate(name, main), true).lookupClass();
            MainTask task = (MainTask) type.getConstructor().newInstance();
            task.arguments = arguments;
            return task;
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new NodeStartException("Could not start " + main.type().getName() + ": " + e);
        }
    }

    /** The class goes beside the main class, which need not be public or exported. A JDK tool's package is closed, though. */
    private static Lookup beside(Class<?> main) throws IllegalAccessException {
        if (main.getModule().equals(MainTask.class.getModule())) {
            return MethodHandles.privateLookupIn(main, MethodHandles.lookup());
        }
        ProgramModules.open();
        return ProgramModules.isJdk(main.getModule()) ? MethodHandles.lookup() : JdkAccess.LOOKUP.in(main);
    }

    private static byte[] generate(String name, MainMethod main) {
        ClassWriter type = new ClassWriter(0);
        type.visit(V17, ACC_PUBLIC, name, null, NAME, null);

        MethodVisitor constructor = type.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, NAME, "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(1, 1);

        MethodVisitor run = type.visitMethod(ACC_PUBLIC, "run", "()V", null, null);
        callMain(run, main);
        run.visitVarInsn(ALOAD, 0);
        run.visitInsn(ICONST_1);
        run.visitFieldInsn(PUTFIELD, NAME, "returned", "Z");
        run.visitInsn(RETURN);
        run.visitMaxs(2, 1);
        return type.toByteArray();
    }

    private static void callMain(MethodVisitor run, MainMethod main) {
        String owner = internalName(main.type());
        if (!main.isStatic()) {
            run.visitTypeInsn(NEW, owner);
            run.visitInsn(DUP);
            run.visitMethodInsn(INVOKESPECIAL, owner, "<init>", "()V", false);
        } else if (main.method().getDeclaringClass() != main.type()) {
            // Calling an inherited static method would not initialize the main class.
            run.visitLdcInsn(main.type().getName());
            run.visitMethodInsn(
                    INVOKESTATIC, "java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;", false);
            run.visitInsn(POP);
        }
        boolean takesArguments = main.method().getParameterCount() == 1;
        if (takesArguments) {
            run.visitVarInsn(ALOAD, 0);
            run.visitFieldInsn(GETFIELD, NAME, "arguments", "[Ljava/lang/String;");
        }
        run.visitMethodInsn(
                main.isStatic() ? INVOKESTATIC : INVOKEVIRTUAL,
                owner,
                "main",
                takesArguments ? "([Ljava/lang/String;)V" : "()V",
                main.type().isInterface());
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
