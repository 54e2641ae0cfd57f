package karmi.agent.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a constant pool which remote interfaces a class calls. It reads their class files as resources, and loads no class.
 * Classes come here as they are loaded, so this code has no lambda, and does little for most.
 */
final class RemoteCallFinder {
    /** Java code that makes a remote call must catch or declare one of these. */
    private static final Set<String> COVER_REMOTE_EXCEPTION =
            Set.of("java/rmi/RemoteException", "java/io/IOException", "java/lang/Exception", "java/lang/Throwable");

    /** By each class loader's unnamed module, which unlike the loader has no {@code hashCode} of the program's. */
    private static final Map<Module, Map<String, Boolean>> KNOWN = new WeakHashMap<>();

    private final ClassLoader loader;
    private final Map<String, Boolean> known;

    private RemoteCallFinder(ClassLoader loader) {
        this.loader = loader;
        synchronized (KNOWN) {
            Map<String, Boolean> found = KNOWN.get(loader.getUnnamedModule());
            known = found != null ? found : new ConcurrentHashMap<>();
            KNOWN.put(loader.getUnnamedModule(), known);
        }
    }

    /** Gives their internal names. */
    static Set<String> interfacesCalledBy(ConstantPoolScan pool, ClassLoader loader) throws IOException {
        Set<String> remote = new HashSet<>();
        Set<String> called = pool.calledInterfaces();
        if (!called.isEmpty() && pool.namesAny(COVER_REMOTE_EXCEPTION)) {
            RemoteCallFinder finder = new RemoteCallFinder(loader);
            for (String name : called) {
                if (finder.isRemote(name)) {
                    remote.add(name);
                }
            }
        }
        return remote;
    }

    private boolean isRemote(String name) throws IOException {
        if (name.startsWith("java/")) {
            return name.equals("java/rmi/Remote");
        }
        Boolean remote = known.get(name);
        if (remote == null) {
            remote = false;
            // Asking the loader's parents first would search every module of the JDK.
            byte[] bytes = read(loader.getUnnamedModule().getResourceAsStream(name.concat(".class")));
            bytes = bytes != null ? bytes : read(loader, name);
            for (String above : bytes == null ? List.<String>of() : new ConstantPoolScan(bytes).superinterfaces()) {
                remote |= isRemote(above);
            }
            known.put(name, remote);
        }
        return remote;
    }

    static byte @Nullable [] read(ClassLoader loader, String name) {
        return read(loader.getResourceAsStream(name.concat(".class")));
    }

    private static byte @Nullable [] read(@Nullable InputStream resource) {
        try (InputStream in = resource) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
