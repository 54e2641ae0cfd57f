import java.lang.reflect.*;
import java.util.*;

/** Names each table below the JDK's static variables that cannot find one of its own keys. */
public remote class StaleTables {
    public static void main(String[] args) throws Exception {
        Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
        Object unsafe = type.getMethod("getUnsafe").invoke(null);
        Method read = type.getMethod("getReference", Object.class, long.class);
        Method staticOffset = type.getMethod("staticFieldOffset", Field.class);
        Method offset = type.getMethod("objectFieldOffset", Field.class);
        Method allFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        allFields.setAccessible(true);

        Deque<Map.Entry<String, Object>> due = new ArrayDeque<>();
        for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of(args[0] + ProcessHandle.current().pid()))) {
            String name = line.split(" ")[0];
            if (name.matches("(java|jdk|sun)\\.[^/]*") && !name.contains(".Generated")) due.add(Map.entry(name, Class.forName(name, false, ClassLoader.getSystemClassLoader())));
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        int tables = 0;
        while (!due.isEmpty()) {
            String path = due.peek().getKey();
            Object value = due.remove().getValue();
            if (!seen.add(value)) continue;
            // A map from the class-data archive must not be asked for its key set, which it would store.
            boolean stale = value instanceof Map<?, ?> map
                    ? !new ArrayList<>(map.entrySet()).stream().allMatch(entry -> map.containsKey(entry.getKey()))
                    : value instanceof Set<?> set && !set.containsAll(new ArrayList<>(set));
            if (stale) System.out.println("stale: " + path + " " + value);
            if (value instanceof Map<?, ?>) tables++;
            if (value instanceof Object[] elements) {
                for (Object element : elements) if (element != null) due.add(Map.entry(path, element));
            }
            boolean statics = value instanceof Class<?>;
            for (Class<?> level = statics ? (Class<?>) value : value.getClass(); level != null; level = statics ? null : level.getSuperclass()) {
                for (Field field : (Field[]) allFields.invoke(level, false)) {
                    if (field.getType().isPrimitive() || Modifier.isStatic(field.getModifiers()) != statics
                            || level == java.lang.ref.Reference.class || level.isHidden()) continue;
                    Object child = read.invoke(unsafe, value, (statics ? staticOffset : offset).invoke(unsafe, field));
                    if (child != null) due.add(Map.entry(statics ? level.getName() + "." + field.getName() : path + "." + field.getName(), child));
                }
            }
        }
        System.out.println((tables > 100) + " " + (Thread.State.NEW.hashCode() == "NEW".hashCode()));
    }
}
