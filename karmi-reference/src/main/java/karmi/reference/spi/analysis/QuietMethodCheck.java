package karmi.reference.spi.analysis;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Finds out from its class files whether a method is quiet: that it can neither call back nor synchronize with another thread.
 * Only after such a call may the next one use what the caller read before both.
 */
public final class QuietMethodCheck {
    /** Beyond so many methods it gives up. */
    private static final int MOST_METHODS = 200;

    /** An exception's constructor calls this. */
    private static final String FILL_IN_STACK_TRACE = "fillInStackTrace()Ljava/lang/Throwable;";

    private static final ClassValue<Map<String, Boolean>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Class<?> receiver;
    private final Dialect dialect;
    private final Set<String> seen = new HashSet<>();
    private final Map<String, Members> classes = new HashMap<>();

    /** What a layer knows about the code that its compiler generates. */
    public interface Dialect {
        Dialect PLAIN = new Dialect() {};

        /** Whether a method with this descriptor is only ever called on the object whose code is running. */
        default boolean isOwnCall(String descriptor) {
            return false;
        }

        /** Whether this static method is quiet once its class has an instance. */
        default boolean isSettled(String name) {
            return false;
        }
    }

    private QuietMethodCheck(Class<?> receiver, Dialect dialect) {
        this.receiver = receiver;
        this.dialect = dialect;
    }

    /** For a method of this class or a superclass. False whenever it is not sure. */
    public static boolean is(Class<?> receiver, String name, String descriptor, Dialect dialect) {
        Boolean known = KNOWN.get(receiver).get(name + descriptor);
        if (known == null) {
            try {
                known = new QuietMethodCheck(receiver, dialect).allVersions(name + descriptor);
            } catch (IOException | RuntimeException e) {
                known = false;
            }
            KNOWN.get(receiver).put(name + descriptor, known);
        }
        return known;
    }

    /** Looks at each version that the receiver has, which spares finding the one that overrides the others. */
    private boolean allVersions(String method) throws IOException {
        boolean found = false;
        for (Class<?> type = receiver;
                type != null && !isJdk(Type.getInternalName(type));
                type = type.getSuperclass()) {
            Members members = read(Type.getInternalName(type));
            Code code = members.methods.get(method);
            if (code != null && (code.access & ACC_ABSTRACT) == 0) {
                found = true;
                if (!isQuiet(members, method, code)) {
                    return false;
                }
            }
        }
        return found;
    }

    private boolean isQuiet(Members owner, String method, Code code) throws IOException {
        if (!seen.add(owner.name + "." + method)) {
            return true;
        }
        if (code.noisy
                || (code.access & (ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT)) != 0
                || seen.size() > MOST_METHODS) {
            return false;
        }
        for (Use use : code.uses) {
            if (!(use.opcode <= PUTFIELD ? isQuietField(use) : isQuietCall(owner, use))) {
                return false;
            }
        }
        return true;
    }

    private boolean isQuietField(Use use) throws IOException {
        for (String name = use.owner; !isJdk(name); name = read(name).superName) {
            Integer access = read(name).fields.get(use.name);
            if (access != null) {
                return (access & ACC_VOLATILE) == 0 && ((access & ACC_STATIC) == 0 || initializesQuietly(name));
            }
        }
        return false;
    }

    private boolean isQuietCall(Members from, Use use) throws IOException {
        String method = use.name + use.descriptor;
        if (isOfReceiver(use.owner) && use.opcode == INVOKESTATIC && dialect.isSettled(use.name)) {
            return true;
        }
        if (isOfReceiver(from.name) && use.opcode == INVOKEVIRTUAL && dialect.isOwnCall(use.descriptor)) {
            return allVersions(method);
        }
        String name = use.owner;
        for (; !isJdk(name); name = read(name).superName) {
            Code code = read(name).methods.get(method);
            if (use.name.equals("<init>") && read(name).methods.containsKey(FILL_IN_STACK_TRACE)) {
                return false;
            }
            if (code != null) {
                boolean fixed = use.opcode == INVOKESTATIC
                        || use.opcode == INVOKESPECIAL
                        || ((code.access | (read(use.owner).access & ACC_FINAL)) & (ACC_PRIVATE | ACC_FINAL)) != 0;
                return fixed && initializesQuietly(name) && isQuiet(read(name), method, code);
            }
        }
        return JdkMethodEffects.isQuiet(name, use.name, use.descriptor);
    }

    private boolean initializesQuietly(String className) throws IOException {
        for (String name = className; !isJdk(name) && !isOfReceiver(name); name = read(name).superName) {
            Code initializer = read(name).methods.get("<clinit>()V");
            if (initializer != null && !isQuiet(read(name), "<clinit>", initializer)) {
                return false;
            }
        }
        return true;
    }

    private boolean isOfReceiver(String className) {
        for (Class<?> type = receiver; type != null; type = type.getSuperclass()) {
            if (Type.getInternalName(type).equals(className)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isJdk(String className) {
        return className.startsWith("java/") || className.startsWith("[");
    }

    private Members read(String className) throws IOException {
        Members members = classes.get(className);
        if (members == null) {
            try (InputStream in = receiver.getResourceAsStream("/" + className + ".class")) {
                members = new Members();
                new ClassReader(Objects.requireNonNull(in))
                        .accept(members, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
            classes.put(className, members);
        }
        return members;
    }

    private record Use(int opcode, String owner, String name, String descriptor) {}

    /** One class file. */
    private static final class Members extends ClassVisitor {
        final Map<String, Integer> fields = new HashMap<>();
        final Map<String, Code> methods = new HashMap<>();
        int access;
        String name = "";
        String superName = "";

        Members() {
            super(ASM9);
        }

        @Override
        public void visit(int version, int flags, String own, String signature, String parent, String[] interfaces) {
            access = flags;
            name = own;
            superName = parent;
        }

        @Override
        public @Nullable FieldVisitor visitField(int flags, String field, String type, String signature, Object value) {
            fields.put(field, flags);
            return null;
        }

        @Override
        public MethodVisitor visitMethod(int flags, String method, String type, String signature, String[] thrown) {
            Code code = new Code(flags);
            methods.put(method + type, code);
            return code;
        }
    }

    /** What one method does by itself. */
    private static final class Code extends MethodVisitor {
        final int access;
        final List<Use> uses = new ArrayList<>();
        boolean noisy;

        Code(int access) {
            super(ASM9);
            this.access = access;
        }

        @Override
        public void visitInsn(int opcode) {
            noisy |= opcode == MONITORENTER;
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            uses.add(new Use(opcode, owner, name, descriptor));
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            uses.add(new Use(opcode, owner, name, descriptor));
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... constants) {
            noisy |= !JdkMethodEffects.isConcatenation(bootstrap.getOwner(), descriptor);
        }
    }
}
