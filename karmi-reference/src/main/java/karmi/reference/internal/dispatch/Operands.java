package karmi.reference.internal.dispatch;

import karmi.reference.Skeleton;
import karmi.transport.CallException;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * The context in which a skeleton finds a call's arguments and leaves its result. A signature has a descriptor's letter for
 * each parameter and then for the result, with L for any reference.
 */
public final class Operands implements ServerContext {
    public long resultBits;

    public @Nullable Object result;

    private String signature = "V";
    private int position;
    private long[] bits = {};
    private @Nullable Object[] references = {};
    private int nextBits;
    private int nextReference;

    /** The arguments are the next values of these two arrays. */
    public void takeFrom(long[] bits, @Nullable Object[] references) {
        this.bits = bits;
        this.references = references;
        nextBits = 0;
        nextReference = 0;
    }

    public void dispatch(Skeleton skeleton, @Nullable Object target, String signature) throws Throwable {
        this.signature = signature;
        position = 0;
        skeleton.dispatch(target, this);
    }

    /** Takes a number from between the calls. */
    public long nextBits() {
        return bits[nextBits++];
    }

    private char nextKind() {
        if (position == signature.length() - 1) {
            throw misfit();
        }
        return signature.charAt(position++);
    }

    private long read(char kind) {
        if (nextKind() != kind) {
            throw misfit();
        }
        return nextBits();
    }

    private static CallException misfit() {
        return new CallException(
                CallException.Reason.NO_SUCH_OPERATION, false, "The call's arguments do not fit its operation", null);
    }

    @Override
    public void closeReceiveCall() {}

    @Override
    public void openSendResult() {}

    @Override
    public void closeSendResult() {}

    /** A bridge's skeleton takes and gives primitives in boxes. */
    @Override
    public @Nullable Object readObject() {
        char kind = nextKind();
        return kind == 'L' ? references[nextReference++] : PrimitiveBits.box(kind, nextBits());
    }

    @Override
    public void writeObject(@Nullable Object value) {
        char kind = signature.charAt(signature.length() - 1);
        if (kind == 'L') {
            result = value;
        } else if (kind != 'V') {
            resultBits = PrimitiveBits.unbox(value);
        }
    }

    @Override
    public boolean readBoolean() {
        return read('Z') != 0;
    }

    @Override
    public void writeBoolean(boolean value) {
        resultBits = value ? 1 : 0;
    }

    @Override
    public byte readByte() {
        return (byte) read('B');
    }

    @Override
    public void writeByte(byte value) {
        resultBits = value;
    }

    @Override
    public short readShort() {
        return (short) read('S');
    }

    @Override
    public void writeShort(short value) {
        resultBits = value;
    }

    @Override
    public char readChar() {
        return (char) read('C');
    }

    @Override
    public void writeChar(char value) {
        resultBits = value;
    }

    @Override
    public int readInt() {
        return (int) read('I');
    }

    @Override
    public void writeInt(int value) {
        resultBits = value;
    }

    @Override
    public long readLong() {
        return read('J');
    }

    @Override
    public void writeLong(long value) {
        resultBits = value;
    }

    @Override
    public float readFloat() {
        return PrimitiveBits.toFloat(read('F'));
    }

    @Override
    public void writeFloat(float value) {
        resultBits = PrimitiveBits.of(value);
    }

    @Override
    public double readDouble() {
        return PrimitiveBits.toDouble(read('D'));
    }

    @Override
    public void writeDouble(double value) {
        resultBits = PrimitiveBits.of(value);
    }
}
