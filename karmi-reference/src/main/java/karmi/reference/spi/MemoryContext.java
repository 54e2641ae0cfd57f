package karmi.reference.spi;

import karmi.reference.Skeleton;
import karmi.reference.internal.dispatch.PrimitiveBits;
import karmi.transport.CallException;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs skeletons on arguments that are in memory, and keeps the last result. Steps of plans, aggregated calls and
 * asynchronous calls all use it. A primitive is passed as its bits: an integer widened, and the raw bits of the others.
 */
public class MemoryContext implements ServerContext {
    private static final long[] NO_BITS = {};
    private static final Object[] NO_REFERENCES = {};

    private long[] bits = NO_BITS;
    private @Nullable Object[] references = NO_REFERENCES;
    private int nextBits;
    private int nextReference;

    /** Whether the primitives are in boxes among the references, which are then the arguments of just one call. */
    private boolean boxed;

    private @Nullable String signature;
    private int position;

    /** The descriptor's letter for what the skeleton wrote. */
    private char resultKind;

    private long resultBits;
    private @Nullable Object result;

    /** The arguments of the following calls are the values of these two arrays, each in its order. */
    public final void takeFrom(long[] bits, @Nullable Object[] references) {
        this.bits = bits;
        this.references = references;
        nextBits = 0;
        nextReference = 0;
        boxed = false;
    }

    /** These are the next call's arguments. It fails before its method runs unless their number and their boxes fit. */
    public final void takeBoxed(@Nullable Object[] arguments) {
        takeFrom(NO_BITS, arguments);
        boxed = true;
    }

    /** Takes a number from between the calls. */
    public final long nextBits() {
        return bits[nextBits++];
    }

    /**
     * Runs a call on the next arguments.
     *
     * @param signature what the skeleton must read and write: a descriptor's letter for each parameter and then for the
     *     result, with L for any reference. Null if the arguments are boxed, or are known to fit.
     */
    public final void dispatch(Skeleton skeleton, @Nullable Object target, @Nullable String signature)
            throws Throwable {
        this.signature = signature;
        position = 0;
        resultKind = 'V';
        skeleton.dispatch(target, this);
    }

    /** The last call's result, if that was a primitive. */
    public final long resultBits() {
        return resultBits;
    }

    /** Whether the last call's result was written as an object, and so may be mutable. */
    public final boolean hasObjectResult() {
        return resultKind == 'L';
    }

    /** The last call's result, or null if it had none. A primitive is boxed now. */
    public final @Nullable Object result() {
        return resultKind == 'L' ? result : resultKind == 'V' ? null : PrimitiveBits.box(resultKind, resultBits);
    }

    private char nextKind(String kinds) {
        if (position == kinds.length() - 1) {
            throw misfit();
        }
        return kinds.charAt(position++);
    }

    private long read(char kind) {
        if (signature != null) {
            if (nextKind(signature) != kind) {
                throw misfit();
            }
        } else if (boxed) {
            Object box = readObject();
            if (!PrimitiveBits.isBox(kind, box)) {
                throw misfit();
            }
            return PrimitiveBits.unbox(box);
        }
        return nextBits();
    }

    private void write(char kind, long value) {
        resultKind = kind;
        resultBits = value;
    }

    private CallException misfit() {
        String message = boxed
                ? "A step of the plan has not run, because its arguments do not fit its operation"
                : "The call's arguments do not fit its operation";
        return new CallException(CallException.Reason.NO_SUCH_OPERATION, false, message, null);
    }

    @Override
    public final void closeReceiveCall() {
        if (boxed && nextReference != references.length) {
            throw misfit();
        }
    }

    @Override
    public final void openSendResult() {}

    @Override
    public final void closeSendResult() {}

    /** A bridge's skeleton takes and gives primitives in boxes. */
    @Override
    public final @Nullable Object readObject() {
        if (signature != null) {
            char kind = nextKind(signature);
            if (kind != 'L') {
                return PrimitiveBits.box(kind, nextBits());
            }
        } else if (nextReference == references.length) {
            throw misfit();
        }
        return references[nextReference++];
    }

    /** A subclass may pass on a copy. */
    @Override
    public void writeObject(@Nullable Object value) {
        char kind = signature == null ? 'L' : signature.charAt(signature.length() - 1);
        if (kind == 'L') {
            resultKind = kind;
            result = value;
        } else if (kind != 'V') {
            write(kind, PrimitiveBits.unbox(value));
        }
    }

    @Override
    public final boolean readBoolean() {
        return read('Z') != 0;
    }

    @Override
    public final void writeBoolean(boolean value) {
        write('Z', value ? 1 : 0);
    }

    @Override
    public final byte readByte() {
        return (byte) read('B');
    }

    @Override
    public final void writeByte(byte value) {
        write('B', value);
    }

    @Override
    public final short readShort() {
        return (short) read('S');
    }

    @Override
    public final void writeShort(short value) {
        write('S', value);
    }

    @Override
    public final char readChar() {
        return (char) read('C');
    }

    @Override
    public final void writeChar(char value) {
        write('C', value);
    }

    @Override
    public final int readInt() {
        return (int) read('I');
    }

    @Override
    public final void writeInt(int value) {
        write('I', value);
    }

    @Override
    public final long readLong() {
        return read('J');
    }

    @Override
    public final void writeLong(long value) {
        write('J', value);
    }

    @Override
    public final float readFloat() {
        return PrimitiveBits.toFloat(read('F'));
    }

    @Override
    public final void writeFloat(float value) {
        write('F', PrimitiveBits.of(value));
    }

    @Override
    public final double readDouble() {
        return PrimitiveBits.toDouble(read('D'));
    }

    @Override
    public final void writeDouble(double value) {
        write('D', PrimitiveBits.of(value));
    }
}
