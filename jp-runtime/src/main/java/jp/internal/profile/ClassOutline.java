package jp.internal.profile;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.BodyMarker;
import jp.gen.Companion;
import jp.internal.inspect.CacheSafetyCheck;
import jp.lang.Resident;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Tells from a remote class's file which of its methods only read. Where that is not sure, a method writes. */
final class ClassOutline extends ClassVisitor {
    private static final String OWN_PARAMETER = Type.getDescriptor(BodyMarker.class) + ")";

    private static final Map<String, ClassOutline> KNOWN = new ConcurrentHashMap<>();

    /** A method's code. Only a static method is judged by it. */
    private final class Body extends MethodVisitor {
        final boolean isStatic;
        final Set<String> ownCalls = new HashSet<>();
        boolean writes;

        Body(int access) {
            super(Opcodes.ASM9);
            isStatic = (access & Opcodes.ACC_STATIC) != 0;
            writes = (access & Opcodes.ACC_NATIVE) != 0;
        }

        @Override
        public void visitInsn(int opcode) {
            writes |= stores(opcode);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
            writes |= stores(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String method, String descriptor, boolean ofInterface) {
            if (owner.equals(name) && descriptor.contains(OWN_PARAMETER)) {
                ownCalls.add(method + descriptor);
            } else {
                writes |= isStatic && mayWrite(opcode, owner, method, descriptor);
            }
        }
    }

    private final String name;
    private final Map<String, Body> methods = new HashMap<>();
    private @Nullable String superclass;
    private boolean cached;
    private @Nullable Class<?> type;

    private ClassOutline(String binaryName) {
        super(Opcodes.ASM9);
        name = binaryName.replace('.', '/');
    }

    static ClassOutline of(String binaryName) {
        return KNOWN.computeIfAbsent(binaryName, ClassOutline::read);
    }

    private static ClassOutline read(String binaryName) {
        ClassOutline outline = new ClassOutline(binaryName);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try (InputStream file = loader.getResourceAsStream(outline.name + ".class")) {
            if (file != null) {
                outline.type = Class.forName(binaryName, false, loader);
                ClassReader reader = new ClassReader(file);
                outline.superclass = reader.getSuperName();
                reader.accept(outline, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
            outline.methods.clear();
        }
        return outline;
    }

    static boolean stores(int opcode) {
        return opcode == Opcodes.PUTFIELD
                || opcode == Opcodes.PUTSTATIC
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
    }

    /** Whether an instruction calls a method that is not known to only read. */
    static boolean mayWrite(int opcode, String owner, String method, String descriptor) {
        return !owner.startsWith("jp/gen/")
                && !method.startsWith(Companion.MEMBER_PREFIX)
                && !CacheSafetyCheck.onlyReads(new MethodInsnNode(opcode, owner, method, descriptor));
    }

    boolean isCached() {
        return cached
                || (superclass != null
                        && !ProductClasses.has(superclass)
                        && of(superclass.replace('/', '.')).isCached());
    }

    boolean isResident() {
        return type != null && Resident.class.isAssignableFrom(type);
    }

    boolean isStatic(String method) {
        Body body = methods.get(method);
        return body != null && body.isStatic;
    }

    /** A method without a result is called for its effect, whatever that is. */
    boolean onlyReads(String method) {
        if (type == null || method.endsWith(")V") || !methods.containsKey(method)) {
            return false;
        }
        int split = method.indexOf('(');
        return isStatic(method)
                ? !writes(method.replace(")", OWN_PARAMETER), new HashSet<>())
                : CacheSafetyCheck.onlyReads(type, method.substring(0, split), method.substring(split));
    }

    private boolean writes(String method, Set<String> seen) {
        Body body = methods.get(method);
        return body == null
                || (seen.add(method)
                        && (body.writes || body.ownCalls.stream().anyMatch(callee -> writes(callee, seen))));
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        cached |= descriptor.equals("Ljp/lang/Cached;");
        return null;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String method, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        Body body = new Body(access);
        methods.put(method + descriptor, body);
        return body;
    }
}
