package karmi.agent.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Tells from a constant pool which remote interfaces a class calls. It reads their class files as resources, and loads no class.
 * Every class of a program comes here as it is loaded, so this code has no lambda, and does little for most.
 */
final class RemoteCallFinder {
    private static final int CLASS = 7;
    private static final int INTERFACE_METHOD = 11;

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
    static Set<String> interfacesCalledBy(ClassReader pool, ClassLoader loader) {
        Set<String> called = new HashSet<>();
        char[] buffer = new char[pool.getMaxStringLength()];
        if (!handlesRemoteException(pool, buffer)) {
            return called;
        }
        RemoteCallFinder finder = new RemoteCallFinder(loader);
        for (int i = 1; i < pool.getItemCount(); i++) {
            if (has(pool, i, INTERFACE_METHOD)) {
                String owner = pool.readClass(pool.getItem(i), buffer);
                if (finder.isRemote(owner)) {
                    called.add(owner);
                }
            }
        }
        return called;
    }

    /** The entry after a {@code long} or {@code double} has no offset. */
    private static boolean has(ClassReader pool, int entry, int tag) {
        int offset = pool.getItem(entry);
        return offset > 0 && pool.readByte(offset - 1) == tag;
    }

    private static boolean handlesRemoteException(ClassReader pool, char[] buffer) {
        for (int i = 1; i < pool.getItemCount(); i++) {
            if (has(pool, i, CLASS)) {
                int length = pool.readUnsignedShort(pool.getItem(pool.readUnsignedShort(pool.getItem(i))));
                if ((length == "java/lang/Exception".length() || length == "java/rmi/RemoteException".length())
                        && COVER_REMOTE_EXCEPTION.contains(pool.readUTF8(pool.getItem(i), buffer))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isRemote(String name) {
        if (name.startsWith("java/")) {
            return name.equals("java/rmi/Remote");
        }
        Boolean remote = known.get(name);
        if (remote == null) {
            remote = false;
            byte[] bytes = read(loader, name);
            for (String above : bytes == null ? new String[0] : new ClassReader(bytes).getInterfaces()) {
                remote |= isRemote(above);
            }
            known.put(name, remote);
        }
        return remote;
    }

    static byte @Nullable [] read(ClassLoader loader, String name) {
        try (InputStream in = loader.getResourceAsStream(name.concat(".class"))) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
