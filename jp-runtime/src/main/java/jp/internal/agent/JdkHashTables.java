package jp.internal.agent;

import static java.util.Objects.requireNonNull;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.modules.ProgramModules;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.StaticSlot;
import org.jspecify.annotations.Nullable;

/**
 * The sets and maps that the JDK has filled before {@link StableHashCodes} change: those in its static variables, and the
 * permissions of the first jars. {@code HashCodesTest} searches the heap for others.
 */
final class JdkHashTables {
    private final List<StaticSlot> variables = new ArrayList<>();
    private final List<Object> permissions = new ArrayList<>();

    /** Must come before the change, since reflection uses such tables itself. */
    JdkHashTables(Instrumentation jvm) throws ReflectiveOperationException {
        // Unlike the public method, this one hides no field.
        Method fieldsOf = JdkAccess.open(Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class));
        Set<Class<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        // The second round is for the classes that the first one has needed.
        for (int round = 0; round < 2; round++) {
            for (Class<?> type : jvm.getAllLoadedClasses()) {
                if (type.isArray() || type.isHidden() || !seen.add(type)) {
                    continue;
                }
                if (ProgramModules.isJdk(type.getModule())) {
                    addVariables((Field[]) fieldsOf.invoke(type, false));
                }
            }
        }
        Object domains = JdkAccess.read(requireNonNull(JdkHashTables.class.getClassLoader()), "pdcache");
        for (Object domain : ((Map<?, ?>) requireNonNull(domains)).values()) {
            Object granted = ((ProtectionDomain) domain).getPermissions();
            if (granted != null && granted.getClass().getSimpleName().equals("LazyCodeSourcePermissionCollection")) {
                granted = JdkAccess.read(granted, "perms");
            }
            if (granted instanceof Permissions) {
                permissions.add(requireNonNull(JdkAccess.read(granted, "permsMap")));
            }
        }
    }

    private void addVariables(Field[] fields) {
        for (Field field : fields) {
            if (Modifier.isStatic(field.getModifiers())
                    && (Set.class.isAssignableFrom(field.getType()) || Map.class.isAssignableFrom(field.getType()))) {
                variables.add(new StaticSlot(field));
            }
        }
    }

    void rehash() throws ReflectiveOperationException {
        for (StaticSlot variable : variables) {
            rehash(variable.value());
        }
        for (Object table : permissions) {
            rehash(table);
        }
    }

    private static void rehash(@Nullable Object table) throws ReflectiveOperationException {
        if (table instanceof Set<?> set && isStale(set)) {
            rehashSet(set);
        } else if (table instanceof Map<?, ?> map && isHashed(map) && isStale(map)) {
            rehashMap(map);
        }
    }

    /** The JDK has maps of its own that cannot list their keys. */
    private static boolean isHashed(Map<?, ?> map) {
        return map instanceof ConcurrentHashMap<?, ?>
                || map.getClass().getPackageName().equals("java.util");
    }

    private static boolean isStale(Set<?> keys) {
        return !keys.containsAll(new ArrayList<>(keys));
    }

    /** Not through {@code keySet}, which stores its result: the collector crashes if an archived map refers to a new object. */
    private static boolean isStale(Map<?, ?> map) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!map.containsKey(entry.getKey())) {
                return true;
            }
        }
        return false;
    }

    private static <T> void rehashSet(Set<T> set) throws ReflectiveOperationException {
        Set<T> copy = new HashSet<>(set);
        if (isImmutable(set)) {
            overwrite(set, Set.copyOf(copy), "elements");
        } else {
            set.clear();
            set.addAll(copy);
        }
    }

    private static <K, V> void rehashMap(Map<K, V> map) throws ReflectiveOperationException {
        Map<K, V> copy = new LinkedHashMap<>(map);
        if (isImmutable(map)) {
            overwrite(map, Map.copyOf(copy), "table");
        } else {
            map.clear();
            map.putAll(copy);
        }
    }

    private static boolean isImmutable(Object table) {
        return table.getClass().getName().startsWith("java.util.ImmutableCollections$");
    }

    private static void overwrite(Object stale, Object fresh, String array) throws ReflectiveOperationException {
        Object[] slots = (Object[]) requireNonNull(JdkAccess.read(stale, array));
        System.arraycopy(requireNonNull(JdkAccess.read(fresh, array)), 0, slots, 0, slots.length);
    }
}
