package jp.internal.inspect;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jp.gen.BodyMarker;
import jp.gen.Companion;
import jp.internal.objects.Handle;
import jp.internal.values.LambdaCopies;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the class files of the program and its libraries, and finds their methods. It initializes no class. */
final class BytecodeReader {
    /** The last parameter of a remote method's body. */
    static final String OWN_PARAMETER = Type.getDescriptor(BodyMarker.class) + ")";

    /** A method and the class that declares it. */
    record Method(Class<?> owner, MethodNode node) {
        boolean is(int anyOfFlags) {
            return (node.access & anyOfFlags) != 0;
        }

        String title() {
            return owner.getName() + "." + node.name;
        }
    }

    private static final ClassValue<ClassNode> NODES = new ClassValue<>() {
        @Override
        protected ClassNode computeValue(Class<?> type) {
            String file = "/" + Type.getInternalName(type) + ".class";
            try (InputStream in = Objects.requireNonNull(type.getResourceAsStream(file), file)) {
                ClassNode node = new ClassNode();
                new ClassReader(in).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                return node;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    };

    private BytecodeReader() {}

    /** Throws a runtime exception if the class has no file. */
    static List<MethodNode> methodsOf(Class<?> type) {
        return NODES.get(type).methods;
    }

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** Whether it is the program's or a library's, and not the JDK's, the runtime's or a companion. A companion makes lambdas' copies. */
    static boolean isPrograms(Class<?> type) {
        String name = type.getName();
        return LambdaCopies.isKnown(type)
                || (!type.isArray() && !isJdk(type) && !ProductClasses.has(name) && !name.contains(Companion.SUFFIX));
    }

    static boolean isRemote(Class<?> type) {
        return Handle.class.isAssignableFrom(type);
    }

    /** The class that the code of {@code host} means by a type. */
    static Class<?> load(Class<?> host, Type type) {
        return MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), host.getClassLoader())
                .returnType();
    }

    static Class<?> load(Class<?> host, String internalName) {
        return load(host, Type.getObjectType(internalName));
    }

    /** A class, its superclasses, and then their interfaces. */
    static List<Class<?>> supertypesOf(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            all.add(level);
        }
        Set<Class<?>> seen = new LinkedHashSet<>(all);
        for (int i = 0; i < all.size(); i++) {
            for (Class<?> face : all.get(i).getInterfaces()) {
                if (seen.add(face)) {
                    all.add(face);
                }
            }
        }
        return all;
    }

    /** The method that a call selects, which is abstract only if the class has no code for it. Null if the program declares none. */
    static @Nullable Method find(Class<?> type, String name, String descriptor) {
        Method found = null;
        for (Class<?> level : supertypesOf(type)) {
            for (MethodNode node : isPrograms(level) && !level.isHidden() ? methodsOf(level) : List.<MethodNode>of()) {
                if (node.name.equals(name) && node.desc.equals(descriptor) && overrides(level, found)) {
                    found = new Method(level, node);
                }
            }
        }
        return found;
    }

    private static boolean overrides(Class<?> later, @Nullable Method earlier) {
        return earlier == null
                || (earlier.owner.isInterface()
                        && (earlier.is(Opcodes.ACC_ABSTRACT) || earlier.owner.isAssignableFrom(later)));
    }

    /** What a lambda's class calls, with what it has captured as the first operands. Null unless jpc compiled it. */
    static @Nullable MethodInsnNode targetOf(Class<?> lambda) {
        MethodHandleInfo target = LambdaCopies.targetOf(lambda);
        return target == null
                ? null
                : callOf(new org.objectweb.asm.Handle(
                        target.getReferenceKind(),
                        Type.getInternalName(target.getDeclaringClass()),
                        target.getName(),
                        target.getMethodType().toMethodDescriptorString(),
                        target.getDeclaringClass().isInterface()));
    }

    /** The call that a lambda's method handle stands for. */
    static MethodInsnNode callOf(org.objectweb.asm.Handle target) {
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc());
    }
}
