package karmi.rmi.internal.marshal;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import karmi.serial.spi.ContextClassResolver;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that messages name, also where the program is not on the class path, as in a plug-in or a source file
 * that {@code java} runs. It defines none, and never becomes a thread's context loader.
 */
public final class MessageClassLoader extends ClassLoader implements ContextClassResolver {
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

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return resolve(name);
    }

    /**
     * As in the JDK, a reply's classes are first those of the code that called, and a request's those of the context class
     * loader, which is its object's by then.
     */
    @Override
    public Class<?> resolve(String name) throws ClassNotFoundException {
        ClassLoader first = Objects.requireNonNullElse(firstUser.get(), getSystemClassLoader());
        if (contextLoader() == first || name.startsWith("java.")) {
            try {
                return Class.forName(name, false, first);
            } catch (ClassNotFoundException ignored) {
                // Looking at the stack takes longer.
            }
        }
        List<Class<?>> stack = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .toList());
        Set<@Nullable ClassLoader> candidates = new LinkedHashSet<>();
        if (stack.stream().noneMatch(ServerContext.class::isAssignableFrom)) {
            stack.stream()
                    .filter(type ->
                            type.getClassLoader() != null && !type.getName().startsWith("karmi."))
                    .findFirst()
                    .ifPresent(caller -> candidates.add(caller.getClassLoader()));
        }
        candidates.add(contextLoader());
        candidates.add(first);
        stack.forEach(type -> candidates.add(type.getClassLoader()));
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
