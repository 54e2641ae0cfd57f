package karmi.serial.internal.jdkcodec;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Map;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.wire.UncopyableException;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the commonest map. While its entries are strings and integers, which are complete at once, they go
 * straight between the map and the bytes. At the first other entry, the general code takes over.
 */
final class HashMapCodec extends CollectionCodec {
    HashMapCodec() {
        super(HashMap.class, HashMap.class, Order.HASH, 0);
    }

    private static boolean isPlain(@Nullable Object value) {
        return value instanceof String || value instanceof Integer;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        if (writer.purpose == GraphWriter.Purpose.LOCAL) {
            return super.write(writer, value);
        }
        HashMap<?, ?> map = (HashMap<?, ?>) value;
        int count = 2 * map.size();
        int written = 0;
        writer.out.writeVarint(count);
        writer.seen.beginKeys();
        try {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                Object key = entry.getKey();
                Object mapped = entry.getValue();
                if (!isPlain(key) || !isPlain(mapped)) {
                    break;
                }
                if (key instanceof String text) {
                    if (!writer.referIfSeen(writer.seen.findOrAddKey(text))) {
                        writer.writeNewText(text);
                    }
                } else {
                    writer.writeInteger((Integer) key);
                }
                if (mapped instanceof String text) {
                    writer.writeText(text);
                } else {
                    writer.writeInteger((Integer) mapped);
                }
                written += 2;
            }
        } catch (ConcurrentModificationException e) {
            throw changed(value);
        }
        if (written == count) {
            return true;
        }
        Object[] parts = splitOrRefuse(value);
        if (parts.length != count || written > count) {
            throw changed(value);
        }
        return writer.writeAll(this, parts, written);
    }

    private static UncopyableException changed(Object map) {
        return new UncopyableException(map, "another thread changed it meanwhile");
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        int count = reader.in.readLength(1);
        HashMap<@Nullable Object, @Nullable Object> map = new HashMap<>(capacityFor(count / 2));
        int handle = reader.assembly.count();
        int mark = reader.assembly.deferrals;
        reader.assembly.add(map);
        int done = 0;
        Object key = null;
        while (done < count) {
            key = reader.readIfShortText();
            if (key == null && (key = reader.readIfPlain()) == null) {
                break;
            }
            Object value = reader.readIfInteger();
            if (value == null && (value = reader.readIfPlain()) == null) {
                break;
            }
            map.put(key, value);
            key = null;
            done += 2;
        }
        if (done == count) {
            return map;
        }
        Object[] parts = Arrays.copyOf(contents(map, 0), Math.max(count, done + 1));
        parts[done] = key;
        map.clear();
        PartialObject partial = new PartialObject(this, parts, handle, mark, null);
        partial.shell = map;
        return gather(reader, partial, key == null ? done : done + 1);
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, Object value) {
        HashMap<?, ?> map = (HashMap<?, ?>) value;
        HashMap<Object, Object> copy = new HashMap<>(capacityFor(map.size()));
        try {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!isPlain(entry.getKey()) || !isPlain(entry.getValue())) {
                    break;
                }
                copy.put(entry.getKey(), entry.getValue());
            }
        } catch (ConcurrentModificationException e) {
            throw changed(value);
        }
        return copy.size() == map.size() ? copier.assembly.add(copy) : super.copy(copier, value);
    }
}
