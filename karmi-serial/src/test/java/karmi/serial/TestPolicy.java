package karmi.serial;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Passes {@link Remote} objects by reference and replaces {@link Closure}s, as the layers above do. */
final class TestPolicy implements ObjectPolicy {
    static final TestPolicy INSTANCE = new TestPolicy();

    private static final Map<Integer, Remote> EXPORTED = new ConcurrentHashMap<>();
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    @SuppressWarnings("EqualsHashCode") // Identity is its equality; the hash only counts calls.
    static final class Remote {
        final Thread state = Thread.currentThread();
        final int number = NUMBERS.incrementAndGet();
        int hashes;

        @Override
        public int hashCode() {
            hashes++;
            return number;
        }
    }

    /** Like a lambda, it is built from what it captures and keeps no link to the array. */
    static final class Closure implements Function<String, String> {
        final transient Object captured;

        Closure(Object captured) {
            this.captured = captured;
        }

        @Override
        public String apply(String text) {
            return text + captured;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record ClosureForm(Object[] captured) implements Serializable {
        private Object readResolve() {
            return new Closure(captured[0]);
        }
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        return type == Remote.class ? Treatment.REFERENCE : type == Closure.class ? Treatment.REPLACE : Treatment.COPY;
    }

    @Override
    public void writeReference(Object value, ValueOutput out) {
        Remote remote = (Remote) value;
        EXPORTED.put(remote.number, remote);
        out.writeObject(Remote.class);
        out.writeInt(remote.number);
    }

    @Override
    public Object readReference(ValueInput in) {
        return ((Class<?>) in.readObject()).cast(EXPORTED.get(in.readInt()));
    }

    @Override
    public Object replace(Object value) {
        return new ClosureForm(new Object[] {((Closure) value).captured});
    }
}
