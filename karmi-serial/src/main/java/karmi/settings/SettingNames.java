package karmi.settings;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the system properties that look like settings and are none, since a misspelt name would be ignored silently. */
public final class SettingNames {
    /** A name that needs more single-letter edits than this to become a setting's is no misspelling of it. */
    private static final int MOST_EDITS = 2;

    private SettingNames() {}

    /**
     * Checks the names of the properties that start with a prefix.
     *
     * @param isDomain whether the prefix is also a top-level domain, and so can start the names of other people's properties
     * @throws IllegalArgumentException if one is not among the known
     */
    public static void check(String prefix, boolean isDomain, List<Setting<?>> known) {
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(prefix) && !isAmong(known, name)) {
                Setting<?> meant = nearest(known, name);
                if (meant != null) {
                    throw new IllegalArgumentException("There is no setting -D" + name + ". The nearest is " + meant);
                }
                if (!isDomain || !isOfAnotherOwner(name, prefix, known)) {
                    throw new IllegalArgumentException(
                            "There is no setting -D" + name + ". The manual's page on settings lists them all");
                }
            }
        }
    }

    private static boolean isAmong(List<Setting<?>> known, String name) {
        for (Setting<?> setting : known) {
            if (setting.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** True for {@code jp.co.example.port}, and false for {@code jp.port} and {@code jp.async.port}. */
    private static boolean isOfAnotherOwner(String name, String prefix, List<Setting<?>> known) {
        String owner = name.substring(0, name.indexOf('.', prefix.length()) + 1);
        return !owner.isEmpty()
                && known.stream().noneMatch(setting -> setting.name().startsWith(owner));
    }

    private static @Nullable Setting<?> nearest(List<Setting<?>> known, String name) {
        for (int edits = 0; edits <= MOST_EDITS; edits++) {
            for (Setting<?> setting : known) {
                if (isWithin(edits, withoutPrefix(name), withoutPrefix(setting.name()))) {
                    return setting;
                }
            }
        }
        return null;
    }

    private static String withoutPrefix(String name) {
        return name.substring(name.indexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    /** Whether so many insertions, deletions or replacements turn one text into the other. */
    private static boolean isWithin(int edits, String one, String other) {
        if (one.isEmpty() || other.isEmpty()) {
            return one.length() + other.length() <= edits;
        }
        if (one.charAt(0) == other.charAt(0)) {
            return isWithin(edits, one.substring(1), other.substring(1));
        }
        return edits > 0
                && (isWithin(edits - 1, one.substring(1), other)
                        || isWithin(edits - 1, one, other.substring(1))
                        || isWithin(edits - 1, one.substring(1), other.substring(1)));
    }
}
