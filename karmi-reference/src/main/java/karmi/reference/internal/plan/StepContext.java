package karmi.reference.internal.plan;

import karmi.reference.Skeleton;
import karmi.reference.internal.dispatch.BoxingContext;
import karmi.serial.Copier;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** The context in which a step's skeleton finds its arguments and leaves its result. Primitives are boxed. */
final class StepContext extends BoxingContext {
    private final Copier copier;
    private @Nullable Object[] arguments = {};
    private int read;
    private boolean isObject;

    StepContext(Copier copier) {
        this.copier = copier;
    }

    /**
     * Gives a copy of the result, made before a later step can change it. The skeleton has returned by then, so it cannot
     * take a failure to copy for the method's own.
     */
    @Nullable
    Object dispatch(Skeleton skeleton, @Nullable Object target, @Nullable Object[] arguments) throws Throwable {
        this.arguments = arguments;
        read = 0;
        result = null;
        isObject = false;
        skeleton.dispatch(target, this);
        return isObject && result != null ? copier.copy(result) : result;
    }

    private static CallException misfit() {
        return new CallException(
                CallException.Reason.NO_SUCH_OPERATION,
                false,
                "A step of the plan has not run, because its arguments do not fit its operation",
                null);
    }

    private <T> T read(Class<T> box) {
        Object value = readObject();
        if (!box.isInstance(value)) {
            throw misfit();
        }
        return box.cast(value);
    }

    @Override
    public void closeReceiveCall() {
        if (read != arguments.length) {
            throw misfit();
        }
    }

    @Override
    public @Nullable Object readObject() {
        if (read == arguments.length) {
            throw misfit();
        }
        return arguments[read++];
    }

    @Override
    public void writeObject(@Nullable Object value) {
        result = value;
        isObject = true;
    }

    @Override
    public boolean readBoolean() {
        return read(Boolean.class);
    }

    @Override
    public byte readByte() {
        return read(Byte.class);
    }

    @Override
    public short readShort() {
        return read(Short.class);
    }

    @Override
    public char readChar() {
        return read(Character.class);
    }

    @Override
    public int readInt() {
        return read(Integer.class);
    }

    @Override
    public long readLong() {
        return read(Long.class);
    }

    @Override
    public float readFloat() {
        return read(Float.class);
    }

    @Override
    public double readDouble() {
        return read(Double.class);
    }
}
