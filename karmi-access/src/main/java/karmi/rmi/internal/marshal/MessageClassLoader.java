package karmi.rmi.internal.marshal;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that messages name, also where the program is not on the class path, as in a plug-in or a source file
 * that {@code java} runs. It defines none, and never becomes a thread's context loader.
 */
public final class MessageClassLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Guarded by itself. */
    private final Set<ClassLoader> exporters = Collections.newSetFromMap(new WeakHashMap<>());

    /** Weak like the others, so that an application which has been stopped can be unloaded. */
    private final WeakReference<ClassLoader> firstUser = new WeakReference<>(contextLoader());

    public MessageClassLoader() {
        super("karmi", null);
    }

    private static ClassLoader contextLoader() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return loader != null ? loader : getSystemClassLoader();
    }

    /** The context class loader for an object's calls: the exporter's, unless that does not lead to the object's class. */
    public static @Nullable ClassLoader contextFor(Object server) {
        ClassLoader own = server.getClass().getClassLoader();
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        ClassLoader above = context;
        while (above != null && above != own) {
            above = above.getParent();
        }
        return above == own ? context : own;
    }

    public void noteExport(Object server) {
        ClassLoader own = server.getClass().getClassLoader();
        synchronized (exporters) {
            exporters.add(contextLoader());
            if (own != null) {
                exporters.add(own);
            }
        }
    }

    /** A reply is read on its caller's thread, so the stack shows who is asking. A request's stack shows nobody. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, false, Objects.requireNonNullElse(firstUser.get(), getSystemClassLoader()));
        } catch (ClassNotFoundException ignored) {
            // Looking at the stack takes longer.
        }
        Set<@Nullable ClassLoader> candidates = new LinkedHashSet<>();
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .forEach(frame -> candidates.add(frame.getDeclaringClass().getClassLoader()));
        candidates.add(contextLoader());
        synchronized (exporters) {
            candidates.addAll(exporters);
        }
        for (ClassLoader loader : candidates) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException ignored) {
                // The next may have it.
            }
        }
        throw new ClassNotFoundException(name);
    }
}
