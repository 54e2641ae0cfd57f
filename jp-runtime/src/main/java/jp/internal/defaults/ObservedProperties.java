package jp.internal.defaults;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A view of other properties whose every change, also through an iterator, runs inside {@link #change}. */
// The entries have their own lock. This one's is the program's, and no other node's change must wait for it.
@SuppressWarnings({"UnsynchronizedOverridesSynchronized", "UndefinedEquals", "serial"})
abstract class ObservedProperties extends Properties {
    final Properties entries;

    ObservedProperties(Properties entries) {
        this.entries = entries;
    }

    abstract @Nullable Object change(Supplier<@Nullable Object> action);

    final void run(Runnable action) {
        change(() -> {
            action.run();
            return null;
        });
    }

    final Object writeReplace() {
        return entries;
    }

    @Override
    public @Nullable String getProperty(String key) {
        return entries.getProperty(key);
    }

    @Override
    public @Nullable String getProperty(String key, @Nullable String fallback) {
        return entries.getProperty(key, fallback);
    }

    @Override
    public @Nullable Object get(Object key) {
        return entries.get(key);
    }

    @Override
    public @Nullable Object getOrDefault(Object key, @Nullable Object fallback) {
        return entries.getOrDefault(key, fallback);
    }

    @Override
    public boolean containsKey(Object key) {
        return entries.containsKey(key);
    }

    @Override
    public boolean containsValue(Object value) {
        return entries.containsValue(value);
    }

    @Override
    public boolean contains(Object value) {
        return entries.containsValue(value);
    }

    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public boolean isEmpty() {
        return entries.isEmpty();
    }

    @Override
    public Enumeration<Object> keys() {
        return entries.keys();
    }

    @Override
    public Enumeration<Object> elements() {
        return entries.elements();
    }

    @Override
    public Enumeration<?> propertyNames() {
        return entries.propertyNames();
    }

    @Override
    public Set<String> stringPropertyNames() {
        return entries.stringPropertyNames();
    }

    @Override
    public Object clone() {
        return entries.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return entries.equals(other);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }

    @Override
    public String toString() {
        return entries.toString();
    }

    @Override
    public void forEach(BiConsumer<? super Object, ? super Object> action) {
        entries.forEach(action);
    }

    @Override
    public Set<Object> keySet() {
        return new View().keySet();
    }

    @Override
    public Collection<Object> values() {
        return new View().values();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
        return new View().entrySet();
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
        return change(() -> entries.put(key, value));
    }

    @Override
    public @Nullable Object putIfAbsent(Object key, Object value) {
        return change(() -> entries.putIfAbsent(key, value));
    }

    @Override
    public @Nullable Object remove(Object key) {
        return change(() -> entries.remove(key));
    }

    @Override
    public @Nullable Object replace(Object key, Object value) {
        return change(() -> entries.replace(key, value));
    }

    @Override
    public @Nullable Object computeIfAbsent(Object key, Function<? super Object, ?> function) {
        return change(() -> entries.computeIfAbsent(key, function));
    }

    @Override
    public @Nullable Object computeIfPresent(Object key, BiFunction<? super Object, ? super Object, ?> function) {
        return change(() -> entries.computeIfPresent(key, function));
    }

    @Override
    public @Nullable Object compute(Object key, BiFunction<? super Object, ? super Object, ?> function) {
        return change(() -> entries.compute(key, function));
    }

    @Override
    public @Nullable Object merge(Object key, Object value, BiFunction<? super Object, ? super Object, ?> function) {
        return change(() -> entries.merge(key, value, function));
    }

    @Override
    public boolean remove(Object key, Object value) {
        return Boolean.TRUE.equals(change(() -> entries.remove(key, value)));
    }

    @Override
    public boolean replace(Object key, Object expected, Object value) {
        return Boolean.TRUE.equals(change(() -> entries.replace(key, expected, value)));
    }

    @Override
    public void putAll(Map<?, ?> others) {
        run(() -> entries.putAll(others));
    }

    @Override
    public void replaceAll(BiFunction<? super Object, ? super Object, ?> function) {
        run(() -> entries.replaceAll(function));
    }

    @Override
    public void clear() {
        run(entries::clear);
    }

    private final class View extends AbstractMap<Object, Object> {
        @Override
        public Set<Map.Entry<Object, Object>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public int size() {
                    return entries.size();
                }

                @Override
                public Iterator<Map.Entry<Object, Object>> iterator() {
                    return new ViewIterator();
                }
            };
        }
    }

    private final class ViewIterator implements Iterator<Map.Entry<Object, Object>> {
        private final Iterator<Map.Entry<Object, Object>> inner =
                entries.entrySet().iterator();

        @Override
        public boolean hasNext() {
            return inner.hasNext();
        }

        @Override
        public Map.Entry<Object, Object> next() {
            return new AbstractMap.SimpleEntry<>(inner.next()) {
                @Override
                public Object setValue(Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            run(inner::remove);
        }
    }
}
