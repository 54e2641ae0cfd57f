package jp.internal.defaults;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.Supplier;
import jp.gen.Copies;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * A node's system properties. After each change the other nodes get the entries that differ, so they keep their own
 * values of all others, such as {@code java.home}.
 */
@SuppressWarnings("serial") // Its entries are written in its place.
public final class JobProperties extends ObservedProperties {
    /** The settings that the manual lets a program make for one node. */
    private static final String FOR_ONE_NODE = "karmi.cache.";

    private static final class Remote {
        static final RuntimeOperation UPDATE = RuntimeOperation.ofStatic(Remote.class, "update", args -> {
            if ((Boolean) args.get(1)) {
                // Whoever has kept the old ones, to restore them later, must find them unchanged.
                Properties copy = new Properties();
                copy.putAll(flatten(System.getProperties()));
                System.setProperties(new JobProperties(copy));
            }
            Map<?, ?> changes = (Map<?, ?>) args.get(0);
            synchronized (HIDDEN) {
                HIDDEN.keySet().removeAll(changes.keySet());
                changes.forEach(current()::putHere);
            }
            return null;
        });
    }

    /** The job's values of the properties that a repeated initializer has changed on this node. Guarded by itself. */
    private static final Map<Object, @Nullable Object> HIDDEN = new HashMap<>();

    /** The entries as the other nodes know them. Guarded by itself. */
    private final Map<Object, Object> published;

    private JobProperties(Properties entries) {
        super(entries);
        published = flatten(entries);
    }

    public static void install() {
        current();
    }

    private static JobProperties current() {
        Properties properties = System.getProperties();
        if (properties instanceof JobProperties installed) {
            return installed;
        }
        JobProperties fresh = new JobProperties(properties);
        System.setProperties(fresh);
        return fresh;
    }

    /** Takes the place of {@link System#setProperties}. */
    public static void setProperties(@Nullable Properties properties) {
        JobDefaults.exclusively(() -> {
            Map<Object, Object> before = flatten(System.getProperties());
            System.setProperties(properties);
            JobProperties now = current();
            synchronized (now.published) {
                now.published.clear();
                now.published.putAll(before);
            }
            now.publish(true);
            return null;
        });
    }

    /** Follows each change of any properties, since the program may go on using those that it gave to {@link #setProperties}. */
    @SuppressWarnings("ReferenceEquality") // Equal properties are not the system's.
    public static void changed(Object properties) {
        if (System.getProperties() instanceof JobProperties installed && installed.entries == properties) {
            installed.run(() -> {});
        }
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // As in the superclass.
    public @Nullable Object setProperty(String key, String value) {
        // The JDK notes the zone that it has found. That is no change of the program's, and must not undo one.
        if (key.equals("user.timezone")
                && StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                                .getCallerClass()
                        == TimeZone.class) {
            return putHere(key, value);
        }
        return put(key, value);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the installed ones are the job's.
    @Nullable
    Object change(Supplier<@Nullable Object> action) {
        return JobDefaults.exclusively(() -> {
            try {
                return action.get();
            } finally {
                if (System.getProperties() == this) {
                    publish(false);
                }
            }
        });
    }

    private @Nullable Object putHere(Object key, @Nullable Object value) {
        synchronized (published) {
            if (value == null) {
                published.remove(key);
                return entries.remove(key);
            }
            published.put(key, value);
            return entries.put(key, value);
        }
    }

    private void publish(boolean replaced) {
        Map<Object, Object> before;
        Map<Object, @Nullable Object> changes;
        synchronized (published) {
            before = new HashMap<>(published);
            changes = takeChanges();
        }
        if (!JobDefaults.hasOtherNodes()) {
            return;
        }
        changes.keySet().removeIf(key -> key instanceof String name && name.startsWith(FOR_ONE_NODE));
        boolean isRepeat = InitializerChanges.isRepeat();
        synchronized (HIDDEN) {
            if (isRepeat) {
                changes.keySet().removeAll(HIDDEN.keySet());
                changes.keySet().forEach(key -> HIDDEN.put(key, before.get(key)));
                return;
            }
            HIDDEN.keySet().removeAll(changes.keySet());
        }
        changes.forEach(JobProperties::requireUncopied);
        if (replaced || !changes.isEmpty()) {
            JobDefaults.tellOthers(Remote.UPDATE, changes, replaced);
        }
    }

    static void undoRepeats() {
        synchronized (HIDDEN) {
            HIDDEN.forEach(current()::putHere);
            HIDDEN.clear();
        }
    }

    /** A property that was removed has the value null. The caller holds the lock of {@link #published}. */
    private Map<Object, @Nullable Object> takeChanges() {
        Map<Object, Object> now = flatten(entries);
        Map<Object, @Nullable Object> changes = new HashMap<>();
        published.keySet().forEach(key -> changes.put(key, null));
        changes.putAll(now);
        changes.entrySet()
                .removeIf(change ->
                        change.getValue() != null && change.getValue().equals(published.get(change.getKey())));
        published.clear();
        published.putAll(now);
        return changes;
    }

    @SuppressWarnings("ReferenceEquality") // A value that is not copied is passed as it is.
    private static void requireUncopied(Object key, @Nullable Object value) {
        if (value != null && Copies.argument(value, "Setting a system property:value") != value) {
            throw new RemoteError("The system property " + key + " cannot hold a "
                    + value.getClass().getTypeName()
                    + ", since each node would have its own copy. Store a string or a remote object.");
        }
    }

    /** With the defaults that they have. */
    private static Map<Object, Object> flatten(Properties properties) {
        Map<Object, Object> all = new HashMap<>();
        for (String name : properties.stringPropertyNames()) {
            all.put(name, properties.getProperty(name, ""));
        }
        all.putAll(properties);
        return all;
    }
}
