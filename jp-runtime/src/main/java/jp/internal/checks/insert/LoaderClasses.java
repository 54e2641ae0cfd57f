package jp.internal.checks.insert;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The classes that one loader sees. The program's are read from their files, since a transformer must not load them. */
public final class LoaderClasses {
    private static final int MAJOR_VERSION_OFFSET = 6;

    /** By internal name. The agent does not rewrite their classes. */
    private static final Map<String, Module> JDK_PACKAGES = new HashMap<>();

    static {
        for (Module module : ModuleLayer.boot().modules()) {
            ClassLoader loader = module.getClassLoader();
            if (loader == null || loader.equals(ClassLoader.getPlatformClassLoader())) {
                for (String name : module.getPackages()) {
                    JDK_PACKAGES.put(name.replace('.', '/'), module);
                }
            }
        }
    }

    private final WeakReference<ClassLoader> loader;
    private final Map<String, SoftReference<Optional<ClassNode>>> outlines = new ConcurrentHashMap<>();
    private final Map<String, SoftReference<Optional<ClassNode>>> wholes = new ConcurrentHashMap<>();

    public LoaderClasses(ClassLoader loader) {
        this.loader = new WeakReference<>(loader);
    }

    static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    static boolean isJdk(String name) {
        return JDK_PACKAGES.containsKey(packageOf(name));
    }

    /** Loads a class of the JDK. Gives null for any other name. */
    static @Nullable Class<?> jdkClass(String name) {
        Module module = JDK_PACKAGES.get(packageOf(name));
        return module == null ? null : Class.forName(module, name.replace('/', '.'));
    }

    /** Gives null for a class of the JDK or the boot class path, and for one without a file. */
    @Nullable
    ClassNode find(String name, boolean withCode) {
        if (isJdk(name) || name.startsWith("[")) {
            return null;
        }
        Map<String, SoftReference<Optional<ClassNode>>> known = withCode ? wholes : outlines;
        SoftReference<Optional<ClassNode>> reference = known.get(name);
        Optional<ClassNode> node = reference == null ? null : reference.get();
        if (node == null) {
            node = Optional.ofNullable(read(name.concat(".class"), withCode));
            known.put(name, new SoftReference<>(node));
        }
        return node.orElse(null);
    }

    private @Nullable ClassNode read(String path, boolean withCode) {
        ClassLoader from = loader.get();
        if (from == null || ClassLoader.getPlatformClassLoader().getResource(path) != null) {
            return null;
        }
        try (InputStream in = from.getResourceAsStream(path)) {
            if (in == null) {
                return null;
            }
            byte[] bytes = in.readAllBytes();
            // ASM refuses the class files of a JDK that is newer than itself, for their version alone.
            bytes[MAJOR_VERSION_OFFSET] = 0;
            bytes[MAJOR_VERSION_OFFSET + 1] = Opcodes.V17;
            ClassNode node = new ClassNode();
            int skipped = ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES;
            new ClassReader(bytes).accept(node, withCode ? skipped : skipped | ClassReader.SKIP_CODE);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
