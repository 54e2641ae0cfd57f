package jp.internal.debug;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jp.gen.Companion;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes a debugger's steps stop on the user's lines, and only there. Debuggers skip synthetic methods, so here a handle gets
 * that mark, and each method with the user's lines loses it. They also skip code without line numbers, so the runtime loses those.
 */
public final class DebugSteppingAgent implements ClassFileTransformer {
    private static final String OWN = "Ljp/gen/BodyMarker;";

    private DebugSteppingAgent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws IOException, URISyntaxException, ClassNotFoundException, UnmodifiableClassException {
        // A step that loads a class passes through these, and the JVM transforms none that a transformer loads.
        List<Class<?>> tools = classesBeside(ClassReader.class);
        tools.addAll(classesBeside(DebugSteppingAgent.class));
        tools.add(ProductClasses.class);
        instrumentation.addTransformer(new DebugSteppingAgent(), true);
        instrumentation.retransformClasses(tools.toArray(new Class<?>[0]));
    }

    /** Loads all classes that a class's jar has in its package. */
    private static List<Class<?>> classesBeside(Class<?> type)
            throws IOException, URISyntaxException, ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        try (ZipFile jar = new ZipFile(new File(
                type.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName().replace('/', '.');
                if (name.startsWith(type.getPackageName()) && name.endsWith(".class")) {
                    classes.add(Class.forName(name.substring(0, name.lastIndexOf('.')), false, type.getClassLoader()));
                }
            }
        }
        return classes;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null) {
            return null;
        }
        // The build renames these two libraries here too.
        if (ProductClasses.has(name) || name.startsWith("org/objectweb/asm/") || name.startsWith("net/jpountz/")) {
            return withoutLines(new ClassReader(bytes));
        }
        ClassReader type = new ClassReader(bytes);
        Set<String> bodies = bodiesOf(type);
        return bodies.isEmpty() ? null : reveal(type, bodies);
    }

    private static byte[] withoutLines(ClassReader type) {
        ClassWriter writer = new ClassWriter(type, 0);
        type.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
                            @Override
                            public void visitLineNumber(int line, Label start) {}
                        };
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** The names and descriptors of the generated methods that hold the user's lines. */
    private static Set<String> bodiesOf(ClassReader type) {
        Set<String> bodies = new HashSet<>();
        type.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        boolean generated = descriptor.contains(OWN) || name.startsWith(Companion.MEMBER_PREFIX);
                        if (!generated || (access & Opcodes.ACC_BRIDGE) != 0) {
                            return null;
                        }
                        return new MethodVisitor(api) {
                            @Override
                            public void visitLineNumber(int line, Label start) {
                                bodies.add(name.concat(descriptor));
                            }
                        };
                    }
                },
                0);
        return bodies;
    }

    private static byte[] reveal(ClassReader type, Set<String> bodies) {
        ClassWriter writer = new ClassWriter(type, 0);
        type.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        String key = name.concat(descriptor);
                        int shown = access;
                        if (bodies.contains(key)) {
                            shown &= ~Opcodes.ACC_SYNTHETIC;
                        } else if (!name.equals("<init>")
                                && (bodies.contains(key.replace(")", OWN + ")"))
                                        || bodies.contains(key.replace(")", "[" + OWN + ")")))) {
                            shown |= Opcodes.ACC_SYNTHETIC;
                        }
                        return super.visitMethod(shown, name, descriptor, signature, thrown);
                    }
                },
                0);
        return writer.toByteArray();
    }
}
