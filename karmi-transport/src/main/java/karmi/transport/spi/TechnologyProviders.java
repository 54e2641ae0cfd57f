package karmi.transport.spi;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import karmi.transport.Technology;
import karmi.transport.internal.CheckedTechnology;
import org.jspecify.annotations.Nullable;

/** The technologies that a program brings along, for a user to choose by scheme. */
public final class TechnologyProviders {
    /** The choices that need no provider, and that none can replace. The first is the default. */
    public static final List<String> BUILT_IN = List.of("auto", "tcp", "shm", "udp", "mpi");

    /** A class path that cannot be read makes {@link ServiceLoader} fail at the same place for ever. */
    private static final int MOST_FAILURES = 100;

    private final Map<String, Technology> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> failures = new LinkedHashSet<>();

    /** Loads them all, since only an instance knows its scheme. One that is broken does not hide the others. */
    public TechnologyProviders() {
        Iterator<Technology> all = ServiceLoader.load(Technology.class).iterator();
        for (int failed = 0; failed < MOST_FAILURES; ) {
            try {
                if (!all.hasNext()) {
                    break;
                }
                add(all.next());
            } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
                failed++;
                failures.add(describe(e));
            }
        }
    }

    private void add(Technology technology) {
        // KaRMI's own need arguments, or reach no other JVM.
        String scheme = technology.scheme().toLowerCase(Locale.ROOT);
        if (!BUILT_IN.contains(scheme) && !scheme.equals("tls") && !scheme.equals("local")) {
            found.putIfAbsent(technology.scheme(), technology);
        }
    }

    private static String describe(Throwable e) {
        String what = e instanceof ServiceConfigurationError ? String.valueOf(e.getMessage()) : e.toString();
        return (e.getCause() == null ? what : what + ": " + e.getCause()).replaceAll("\\s*\\R\\s*", " ");
    }

    /** The first on the class path with this scheme, in capitals or not. */
    public @Nullable Technology find(String scheme) {
        Technology technology = found.get(scheme);
        return technology == null ? null : new CheckedTechnology(technology);
    }

    /** Why providers did not load, or null if all did. The one that was wanted may be among them. */
    public @Nullable String failure() {
        return failures.isEmpty() ? null : String.join("; ", failures);
    }

    /** All that a user can choose, as one text. */
    public String choices() {
        Set<String> choices = new LinkedHashSet<>(BUILT_IN);
        choices.addAll(found.keySet());
        return String.join(", ", choices);
    }
}
