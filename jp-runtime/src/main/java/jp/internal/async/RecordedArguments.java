package jp.internal.async;

import java.util.Arrays;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** Keeps the values that a stub writes, and gives zeros for what it reads. */
abstract class RecordedArguments implements ValueOutput, ValueInput {
    /** The JVM's limit for a method's parameters. */
    private static final int MOST = 255;

    private long[] primitives = new long[4];
    private @Nullable Object[] objects = new Object[4];
    private int primitiveCount;
    private int objectCount;

    final long[] takePrimitives() {
        long[] taken = primitiveCount == 0 ? AsyncRequest.NO_PRIMITIVES : Arrays.copyOf(primitives, primitiveCount);
        primitiveCount = 0;
        return taken;
    }

    final @Nullable Object[] takeObjects() {
        @Nullable Object[] taken = objectCount == 0 ? AsyncRequest.NO_OBJECTS : Arrays.copyOf(objects, objectCount);
        Arrays.fill(objects, 0, objectCount, null);
        objectCount = 0;
        return taken;
    }

    private void add(long bits) {
        if (primitiveCount == primitives.length) {
            primitives = Arrays.copyOf(primitives, MOST);
        }
        primitives[primitiveCount++] = bits;
    }

    @Override
    public void writeObject(@Nullable Object value) {
        if (objectCount == objects.length) {
            objects = Arrays.copyOf(objects, MOST);
        }
        objects[objectCount++] = value;
    }

    @Override
    public @Nullable Object readObject() {
        return null;
    }

    @Override
    public void writeBoolean(boolean value) {
        add(value ? 1 : 0);
    }

    @Override
    public boolean readBoolean() {
        return false;
    }

    @Override
    public void writeByte(byte value) {
        add(value);
    }

    @Override
    public byte readByte() {
        return 0;
    }

    @Override
    public void writeShort(short value) {
        add(value);
    }

    @Override
    public short readShort() {
        return 0;
    }

    @Override
    public void writeChar(char value) {
        add(value);
    }

    @Override
    public char readChar() {
        return 0;
    }

    @Override
    public void writeInt(int value) {
        add(value);
    }

    @Override
    public int readInt() {
        return 0;
    }

    @Override
    public void writeLong(long value) {
        add(value);
    }

    @Override
    public long readLong() {
        return 0;
    }

    @Override
    public void writeFloat(float value) {
        add(Float.floatToRawIntBits(value));
    }

    @Override
    public float readFloat() {
        return 0;
    }

    @Override
    public void writeDouble(double value) {
        add(Double.doubleToRawLongBits(value));
    }

    @Override
    public double readDouble() {
        return 0;
    }
}
