package bench.serial;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the 500 subclasses of {@link Node} as class files, since Fory's compiler must be able to read them. */
final class NodeClasses implements AutoCloseable {
    static final int COUNT = 500;
    static final String PREFIX = "bench.generated.Node";

    private final Path folder;

    NodeClasses() throws IOException {
        folder = Files.createTempDirectory("bench-nodes");
        for (int i = 0; i < COUNT; i++) {
            String name = PREFIX.replace('.', '/') + i;
            Path file = folder.resolve(name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, generate(name));
        }
    }

    /** The class path of a JVM that has these classes too. */
    String classPath() {
        return folder + File.pathSeparator + System.getProperty("java.class.path");
    }

    /** A declared version spares the JDK from computing one, as a careful user would. */
    private static byte[] generate(String name) {
        String parent = Type.getInternalName(Node.class);
        ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        file.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, parent, null);
        file.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "serialVersionUID", "J", null, 1L);
        file.visitField(Opcodes.ACC_PUBLIC, "own", "I", null, null);
        MethodVisitor constructor = file.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        return file.toByteArray();
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
