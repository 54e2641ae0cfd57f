package karmi.serial.internal.constants;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.serial.spi.ProgramScope;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What one class file shows. Unlike reflection, reading it neither links the class nor loads others. */
final class ClassFileFacts {
    private static final int CLASS_TAG = 7;
    private static final int MAJOR_VERSION_OFFSET = 6;

    private ClassFileFacts() {}

    /** Gives null if there is none, as for a generated class. */
    static @Nullable ClassReader read(ProgramScope scope, String internalName) {
        // Unlike the loader, its module does not search all of the JDK first.
        try (InputStream in = scope.loader().getUnnamedModule().getResourceAsStream(internalName + ".class")) {
            if (in == null) {
                return null;
            }
            byte[] bytes = in.readAllBytes();
            // ASM refuses the class files of a JDK that is newer than itself, for their version alone.
            bytes[MAJOR_VERSION_OFFSET + 1] = Opcodes.V17;
            return new ClassReader(bytes);
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            // The JVM could not load it either.
            return null;
        }
    }

    static List<String> classesNamedIn(ClassReader file) {
        List<String> names = new ArrayList<>();
        char[] buffer = new char[file.getMaxStringLength()];
        for (int i = 1; i < file.getItemCount(); i++) {
            int at = file.getItem(i);
            if (at > 0 && file.readByte(at - 1) == CLASS_TAG) {
                names.add(file.readUTF8(at, buffer));
            }
        }
        return names;
    }

    static boolean hasAttribute(ClassReader file, String type) {
        boolean[] found = {false};
        ClassVisitor attributes = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public void visitAttribute(Attribute attribute) {
                found[0] |= attribute.type.equals(type);
            }
        };
        file.accept(attributes, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        return found[0];
    }

    /** Gives the modifiers, by name, of the static variables that are no primitives and get a value at initialization. */
    static Map<String, Integer> initializedStatics(ClassReader file, ProgramScope scope) {
        Map<String, Integer> found = new HashMap<>();
        Map<String, Integer> variables = new HashMap<>();
        MethodVisitor initializer = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                Integer access = variables.get(name);
                if (opcode == Opcodes.PUTSTATIC && access != null && owner.equals(file.getClassName())) {
                    found.put(name, access);
                }
            }
        };
        ClassVisitor members = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable FieldVisitor visitField(
                    int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
                int kind = access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM);
                if (kind == Opcodes.ACC_STATIC && descriptor.length() > 1) {
                    (value == null ? variables : found).put(name, access);
                }
                return null;
            }

            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] thrown) {
                return !variables.isEmpty() && scope.isInitializer(name) ? initializer : null;
            }
        };
        file.accept(members, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return found;
    }

    /** Whether a class's own {@code equals} looks at no state, and so can only tell objects apart by identity or class. */
    static boolean equalsIgnoresState(ClassReader file) {
        boolean[] ignores = {true};
        MethodVisitor code = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                ignores[0] &= opcode == Opcodes.GETSTATIC;
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
                ignores[0] &= opcode == Opcodes.INVOKESPECIAL && owner.equals("java/lang/Object");
            }
        };
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] thrown) {
                return name.equals("equals") && type.equals("(Ljava/lang/Object;)Z") ? code : null;
            }
        };
        file.accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return ignores[0];
    }
}
