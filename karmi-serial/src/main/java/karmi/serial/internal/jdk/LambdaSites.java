package karmi.serial.internal.jdk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import karmi.serial.internal.jdk.ValueForm.Unsupported;
import karmi.serial.spi.JdkAccess;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The places where one JDK class makes lambdas, from its class file. A peer can name these, and no other method. */
final class LambdaSites {
    private static final ClassValue<LambdaSites> OF_HOST = new ClassValue<>() {
        @Override
        protected LambdaSites computeValue(Class<?> host) {
            return new LambdaSites(host);
        }
    };

    /** The operands of one {@code invokedynamic}. */
    private record Site(String method, String factory, Type erased, Handle body, Type instantiated) {}

    private final Class<?> host;
    private final Map<String, Site> sites = new LinkedHashMap<>();
    private final Map<String, MethodHandle> linked = new ConcurrentHashMap<>();

    private LambdaSites(Class<?> host) {
        this.host = host;
        MethodVisitor code = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitInvokeDynamicInsn(String name, String factory, Handle bootstrap, Object... operands) {
                if (bootstrap.getName().equals("metafactory")) {
                    Site site = new Site(name, factory, (Type) operands[0], (Handle) operands[1], (Type) operands[2]);
                    // Another release may give the same name to another body.
                    sites.putIfAbsent(
                            nameOf(site.body) + factory + " of JDK "
                                    + Runtime.version().feature(),
                            site);
                }
            }
        };
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return code;
            }
        };
        try (InputStream in = host.getResourceAsStream("/" + Type.getInternalName(host) + ".class")) {
            new ClassReader(requireNonNull(in)).accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static LambdaSites of(Class<?> host) {
        return OF_HOST.get(host);
    }

    private static String nameOf(Handle body) {
        return body.getOwner() + "." + body.getName() + body.getDesc();
    }

    /** Names the site whose interface, captures and body are those of a lambda's class. */
    String find(Class<?> lambdaClass, List<Field> captures) throws ReflectiveOperationException {
        String factory = MethodType.methodType(
                        lambdaClass.getInterfaces()[0],
                        captures.stream().map(Field::getType).toArray(Class<?>[]::new))
                .toMethodDescriptorString();
        Set<String> called = methodsCalledBy(lambdaClass);
        List<String> found = new ArrayList<>();
        sites.forEach((name, site) -> {
            if (site.factory.equals(factory) && called.contains(nameOf(site.body))) {
                found.add(name);
            }
        });
        if (found.size() != 1) {
            throw new Unsupported(
                    "its code in " + host.getName() + " cannot be identified; write a lambda in its place");
        }
        return found.get(0);
    }

    /** A lambda's class has no file, but the JVM shows its constant pool. */
    private static Set<String> methodsCalledBy(Class<?> lambdaClass) throws ReflectiveOperationException {
        Object pool =
                JdkAccess.open(Class.class.getDeclaredMethod("getConstantPool")).invoke(lambdaClass);
        Method tagAt = JdkAccess.open(pool.getClass().getMethod("getTagAt", int.class));
        Method memberAt = JdkAccess.open(pool.getClass().getMethod("getMemberRefInfoAt", int.class));
        int size = (int) JdkAccess.open(pool.getClass().getMethod("getSize")).invoke(pool);
        Set<String> called = new HashSet<>();
        for (int i = 1; i < size; i++) {
            if (tagAt.invoke(pool, i).toString().endsWith("METHODREF")) {
                String[] member = (String[]) memberAt.invoke(pool, i);
                called.add(member[0] + "." + member[1] + member[2]);
            }
        }
        return called;
    }

    /** Gives what makes a site's lambda from its captured values. */
    MethodHandle link(String name) throws ReflectiveOperationException {
        MethodHandle factory = linked.get(name);
        if (factory != null) {
            return factory;
        }
        Site site = sites.get(name);
        if (site == null) {
            throw new Unsupported("this node has no " + name + ". Run all nodes on the same JDK");
        }
        MethodHandles.Lookup lookup = JdkAccess.LOOKUP.in(host);
        try {
            factory = LambdaMetafactory.metafactory(
                            lookup,
                            site.method,
                            typeOf(site.factory),
                            typeOf(site.erased.getDescriptor()),
                            resolve(lookup, site.body),
                            typeOf(site.instantiated.getDescriptor()))
                    .getTarget();
        } catch (LambdaConversionException e) {
            throw new IllegalStateException(e);
        }
        linked.put(name, factory);
        return factory;
    }

    private static MethodHandle resolve(MethodHandles.Lookup lookup, Handle body) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(Type.getObjectType(body.getOwner()).getClassName());
        MethodType type = typeOf(body.getDesc());
        return switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> lookup.findStatic(owner, body.getName(), type);
            case Opcodes.H_NEWINVOKESPECIAL -> lookup.findConstructor(owner, type);
            default -> lookup.findVirtual(owner, body.getName(), type);
        };
    }

    private static MethodType typeOf(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, null);
    }
}
