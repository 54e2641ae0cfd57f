package jp.internal.weight;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Adds up the objects that some values reach, each once. It stops at remote objects, and runs no hook of the program's. */
public class GraphWeigher {
    /** What a linked or hashed collection adds for an element, and what a date or a stack frame takes. */
    private static final int NODE_BYTES = 48;

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
    private ArrayDeque<Object> unopened = new ArrayDeque<>();
    private long bytes;

    protected GraphWeigher() {}

    static long weigh(@Nullable Object[] values) {
        return new GraphWeigher().weighAll(values);
    }

    protected final long weighAll(@Nullable Object[] values) {
        addAll(values, 0);
        openAll();
        return bytes;
    }

    /** Is asked once for each object. Gives what it weighs with all that it reaches, or a negative number to have that found. */
    protected long weighApart(Object value) {
        return -1;
    }

    /** For {@link #weighApart}: what the object adds to those that have been met. */
    protected final long weighNow(Object value) {
        ArrayDeque<Object> outer = unopened;
        long before = bytes;
        unopened = new ArrayDeque<>(2);
        bytes = 0;
        addNew(value);
        openAll();
        long weight = bytes;
        unopened = outer;
        bytes = before;
        return weight;
    }

    private void openAll() {
        for (Object next = unopened.poll(); next != null; next = unopened.poll()) {
            try {
                open(next);
            } catch (IOException | IllegalAccessException | RuntimeException | LinkageError e) {
                // An estimate must not fail a call. This object counts with the parts that were found.
            }
        }
    }

    private void add(@Nullable Object value) {
        if (value == null) {
            return;
        }
        if (ValueWeights.isScalar(value)) {
            bytes += ValueWeights.OBJECT_BYTES;
        } else if (seen.add(value)) {
            long apart = weighApart(value);
            if (apart < 0) {
                addNew(value);
            } else {
                bytes += apart;
            }
        }
    }

    private void addNew(Object value) {
        long flat = ValueWeights.flatBytes(value);
        if (flat == ValueWeights.GRAPH) {
            unopened.add(value);
        } else {
            bytes += flat;
        }
    }

    private void addAll(@Nullable Object[] values, int bytesEach) {
        bytes += (long) bytesEach * values.length;
        for (Object value : values) {
            add(value);
        }
    }

    private void open(Object value) throws IOException, IllegalAccessException {
        if (value instanceof Object[] array) {
            bytes += ValueWeights.OBJECT_BYTES;
            addAll(array, ValueWeights.REFERENCE_BYTES);
            return;
        }
        ClassLayout layout = ClassLayout.of(value.getClass());
        bytes += layout.bytes;
        for (Field field : layout.references) {
            add(field.get(value));
        }
        Class<?> closed = layout.closed;
        if (closed == Object.class || Modifier.isAbstract(closed.getModifiers())) {
            return;
        }
        // The wrappers of Collections would pass a request for their elements on, perhaps to a remote object.
        boolean known = closed.getNestHost() != Collections.class && openByMethods(value, closed);
        if (!known && closed == value.getClass() && value instanceof Serializable) {
            try (PartFinder finder = new PartFinder()) {
                finder.writeObject(value);
            }
        }
    }

    /** Returns whether the JDK class is a common one, or one that cannot be serialized, whose methods show what it holds. */
    private boolean openByMethods(Object value, Class<?> closed) {
        if (value instanceof Collection<?> elements && Collection.class.isAssignableFrom(closed)) {
            addAll(elements.toArray(), value instanceof RandomAccess ? ValueWeights.REFERENCE_BYTES : NODE_BYTES);
        } else if (value instanceof Map<?, ?> map && Map.class.isAssignableFrom(closed)) {
            map.forEach((key, mapped) -> {
                bytes += NODE_BYTES;
                add(key);
                add(mapped);
            });
        } else if (value instanceof Map.Entry<?, ?> entry && Map.Entry.class.isAssignableFrom(closed)) {
            add(entry.getKey());
            add(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            add(optional.orElse(null));
        } else if (value instanceof Throwable thrown) {
            bytes += (long) NODE_BYTES * thrown.getStackTrace().length;
            add(thrown.getCause());
            addAll(thrown.getSuppressed(), ValueWeights.REFERENCE_BYTES);
            add(thrown.getMessage());
        } else if (value instanceof BigInteger number) {
            bytes += NODE_BYTES + number.bitLength() / Byte.SIZE;
        } else if (value instanceof BigDecimal number) {
            bytes += NODE_BYTES + number.unscaledValue().bitLength() / Byte.SIZE;
        } else if (value instanceof Buffer buffer) {
            bytes += (long) buffer.capacity() * (value instanceof ByteBuffer ? Byte.BYTES : Long.BYTES);
        } else if (value instanceof Path path) {
            add(path.toString());
        } else if (isSmall(value)) {
            bytes += NODE_BYTES;
        } else {
            return false;
        }
        return true;
    }

    private static boolean isSmall(Object value) {
        return value instanceof Class<?>
                || value instanceof UUID
                || value instanceof Date
                || value instanceof TemporalAccessor
                || value instanceof TemporalAmount;
    }

    /** Serializes one JDK object without the objects that it refers to, which it adds to the graph instead. */
    private final class PartFinder extends ObjectOutputStream {
        private boolean inside;

        PartFinder() throws IOException {
            super(new OutputStream() {
                @Override
                public void write(int oneByte) {
                    bytes++;
                }

                @Override
                public void write(byte[] from, int offset, int length) {
                    bytes += length;
                }
            });
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object value) {
            if (!inside) {
                inside = true;
                return value;
            }
            add(value);
            return null;
        }
    }
}
