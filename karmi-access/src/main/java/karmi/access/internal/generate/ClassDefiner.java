package karmi.access.internal.generate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.access.internal.stub.Stub;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;

/** The package and class loader in which one class is generated: those from which it can reach its interfaces. */
final class ClassDefiner {
    private static final AtomicInteger GENERATED = new AtomicInteger();

    /** The generated class's internal name. */
    final String name;

    private final Lookup lookup;

    private ClassDefiner(Lookup lookup, String role) {
        this.lookup = lookup;
        this.name = Type.getInternalName(lookup.lookupClass()) + "$" + role + GENERATED.incrementAndGet();
    }

    static ClassDefiner of(List<Class<?>> interfaces, String role) {
        for (Class<?> candidate : interfaces) {
            if (candidate.getModule().isOpen(candidate.getPackageName(), ClassDefiner.class.getModule())
                    && reaches(candidate, List.of(Stub.class))
                    && reaches(candidate, interfaces)) {
                try {
                    return new ClassDefiner(MethodHandles.privateLookupIn(candidate, MethodHandles.lookup()), role);
                } catch (IllegalAccessException e) {
                    throw new IllegalArgumentException("Cannot add a class beside " + candidate.getName(), e);
                }
            }
        }
        if (reaches(ClassDefiner.class, interfaces)) {
            return new ClassDefiner(MethodHandles.lookup(), role);
        }
        throw new IllegalArgumentException("No one class can implement all of " + interfaces
                + "; make public those that are not, or put them in one package");
    }

    private static boolean reaches(Class<?> from, List<Class<?>> types) {
        for (Class<?> type : types) {
            boolean samePackage = type.getClassLoader() == from.getClassLoader()
                    && type.getPackageName().equals(from.getPackageName());
            boolean open = (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
            try {
                if (!samePackage && !(open && Class.forName(type.getName(), false, from.getClassLoader()) == type)) {
                    return false;
                }
            } catch (ClassNotFoundException e) {
                return false;
            }
        }
        return true;
    }

    /** Generated code never uses a value where two paths with different types meet, so no class need be loaded. */
    ClassWriter startClass(Class<?> parent, List<Class<?>> interfaces) {
        String[] names = new String[interfaces.size()];
        for (int i = 0; i < names.length; i++) {
            names[i] = Type.getInternalName(interfaces.get(i));
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return MethodEmitter.OBJECT;
            }
        };
        writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, name, null, Type.getInternalName(parent), names);
        return writer;
    }

    /** A hidden class stays out of stack traces, but only a class of this module can host one. */
    Class<?> define(ClassWriter writer) throws IllegalAccessException {
        byte[] bytes = writer.toByteArray();
        return lookup.hasFullPrivilegeAccess()
                ? lookup.defineHiddenClass(bytes, true).lookupClass()
                : lookup.defineClass(bytes);
    }
}
