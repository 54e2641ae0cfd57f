package karmi.reference.spi.cache;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import karmi.reference.internal.cache.CopyFidelityCheck;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.ByteSink;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import karmi.serial.Encoder;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** Copies a state only if reading the copy gives what reading the original would. */
public final class StateSnapshots {
    /** A private copy of a state, and its serialized size. */
    public record Snapshot(Object state, long bytes) {}

    private final ObjectPolicy faithful;
    private final Copier copier;

    @SuppressWarnings("ThreadLocalUsage") // An encoder depends on the policy.
    private final ThreadLocal<Encoder> encoders;

    public StateSnapshots(ObjectPolicy policy) {
        faithful = new Faithful(InertGraphs.policyFor(policy));
        copier = new Copier(faithful);
        SerialSettings settings = SerialSettings.of("the home", "a reader")
                .withCompression(SerialSettings.Compression.OFF)
                .withMaxMessageBytes(Long.MAX_VALUE);
        encoders = ThreadLocal.withInitial(() -> new Encoder(faithful, settings));
    }

    /**
     * Gives null if the state is too large or locked, and throws {@link CopyException} if no copy would be the same.
     *
     * @param values those of the owner's fields, which the state wraps
     */
    public @Nullable Snapshot take(Object state, @Nullable Object[] values, Object owner, long mostBytes) {
        // It is weighed first, so that a state which is too large costs no memory.
        SizeCounter counter = new SizeCounter(mostBytes);
        Encoder encoder = encoders.get();
        try {
            encoder.begin(counter);
            encoder.writeObject(state);
            counter.flush(encoder.end());
        } catch (RuntimeException | Error e) {
            encoders.remove();
            if (counter.bytes > mostBytes) {
                return null;
            }
            throw e;
        }
        return CopyFidelityCheck.passes(values, faithful, owner)
                ? new Snapshot(copier.copy(state), counter.bytes)
                : null;
    }

    private static final class SizeCounter implements ByteSink {
        private final ByteBuffer buffer = ByteBuffer.allocate(2048);
        private final long mostBytes;
        long bytes;

        SizeCounter(long mostBytes) {
            this.mostBytes = mostBytes;
        }

        @Override
        public ByteBuffer open() {
            return buffer;
        }

        @Override
        public ByteBuffer flush(ByteBuffer full) {
            bytes += full.position();
            if (bytes > mostBytes) {
                throw new BufferOverflowException();
            }
            return full.clear();
        }
    }

    private record Faithful(ObjectPolicy inert) implements ObjectPolicy {
        @Override
        public Treatment treatmentOf(Class<?> type) {
            Treatment treatment = inert.treatmentOf(type);
            return treatment == Treatment.COPY && transientFieldOf(type) != null ? Treatment.REPLACE : treatment;
        }

        @Override
        public Object replace(Object value) {
            Object replaced = inert.replace(value);
            Field lost = transientFieldOf(replaced.getClass());
            if (lost != null) {
                throw new CopyException(
                        CopyException.Kind.UNCOPYABLE,
                        "A copy would lack the transient field "
                                + lost.getDeclaringClass().getName() + "." + lost.getName(),
                        null);
            }
            return replaced;
        }

        /** The JDK's classes and this product's rebuild theirs. */
        private static @Nullable Field transientFieldOf(Class<?> type) {
            for (Class<?> level = type; level != null && !InertGraphs.isTrusted(level); level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    int modifiers = field.getModifiers();
                    if (Modifier.isTransient(modifiers) && !Modifier.isStatic(modifiers) && !field.isSynthetic()) {
                        return field;
                    }
                }
            }
            return null;
        }

        /** Only for the size: nothing is lent. */
        @Override
        public void writeReference(Object value, ValueOutput out) {
            for (int i = 0; i < 4; i++) {
                out.writeLong(0);
            }
        }

        @Override
        public Object copyReference(Object value) {
            return inert.copyReference(value);
        }
    }
}
