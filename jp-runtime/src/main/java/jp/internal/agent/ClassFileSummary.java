package jp.internal.agent;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import jp.gen.Companion;
import jp.spi.AgentNeed;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A class file, with what can be told without reading its code. */
final class ClassFileSummary {
    private static final int METHOD_REFERENCE_TAG = 10;
    private static final int INTERFACE_METHOD_REFERENCE_TAG = 11;
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final String JP_LANG = "Ljp/lang/";

    final ClassReader reader;
    final String name;
    final int majorVersion;
    final Set<String> fields = new HashSet<>();
    boolean isFromJpc;

    /** The simple name of an annotation of {@code jp.lang} on the class, or else on one of its members. */
    @Nullable
    String jpcAnnotation;

    ClassFileSummary(byte[] bytes) {
        majorVersion = ((bytes[MAJOR_VERSION_OFFSET] & 0xff) << 8) | (bytes[MAJOR_VERSION_OFFSET + 1] & 0xff);
        // ASM refuses the class files of a JDK that is newer than itself, for their version alone.
        reader = new ClassReader(withVersion(bytes.clone(), Math.min(majorVersion, Opcodes.V17)));
        name = reader.getClassName();
        isFromJpc = name.contains(Companion.SUFFIX) || name.startsWith("jp/uses/");
        FieldVisitor fieldAnnotations = new FieldVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                return noteAnnotation(descriptor);
            }
        };
        MethodVisitor methodAnnotations = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                return noteAnnotation(descriptor);
            }
        };
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public void visitAttribute(Attribute attribute) {
                        isFromJpc |= attribute.type.equals("JavaParty");
                    }

                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                        return noteAnnotation(descriptor);
                    }

                    @Override
                    public FieldVisitor visitField(
                            int access, String field, String descriptor, String signature, Object value) {
                        fields.add(field);
                        return fieldAnnotations;
                    }

                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        return methodAnnotations;
                    }
                },
                ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    }

    static ClassFileSummary ofJdk(Class<?> type) throws IOException {
        try (InputStream in =
                type.getModule().getResourceAsStream(Type.getInternalName(type).concat(".class"))) {
            return new ClassFileSummary(Objects.requireNonNull(in).readAllBytes());
        }
    }

    private @Nullable AnnotationVisitor noteAnnotation(String descriptor) {
        if (jpcAnnotation == null && descriptor.startsWith(JP_LANG)) {
            jpcAnnotation = descriptor.substring(JP_LANG.length(), descriptor.length() - 1);
        }
        return null;
    }

    static byte[] withVersion(byte[] bytes, int majorVersion) {
        bytes[MAJOR_VERSION_OFFSET] = (byte) (majorVersion >> 8);
        bytes[MAJOR_VERSION_OFFSET + 1] = (byte) majorVersion;
        return bytes;
    }

    /** What the methods that its constant pool names call for. */
    AgentNeed needOfCalls() {
        AgentNeed need = AgentNeed.NOTHING;
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            int tag = offset > 0 ? reader.readByte(offset - 1) : 0;
            if (tag == METHOD_REFERENCE_TAG || tag == INTERFACE_METHOD_REFERENCE_TAG) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                String owner = reader.readClass(offset, buffer);
                String method = reader.readUTF8(nameAndType, buffer);
                if (Interception.needsAgent(owner, method, reader.readUTF8(nameAndType + 2, buffer))) {
                    return AgentNeed.REWRITING;
                }
                if (StableHashCodes.mayShowIn(owner, method)) {
                    need = AgentNeed.HASH_CODES;
                }
            }
        }
        return need;
    }
}
