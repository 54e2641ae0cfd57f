package karmi.serial.internal.wire;

import karmi.serial.ValueOutput;

/** The primitives of a {@link ValueOutput}, which go straight to the bytes. */
public abstract class PrimitiveOutput implements ValueOutput {
    private final WireOutput out;

    protected PrimitiveOutput(WireOutput out) {
        this.out = out;
    }

    @Override
    public final void writeBoolean(boolean value) {
        out.writeBoolean(value);
    }

    @Override
    public final void writeByte(byte value) {
        out.writeByte(value);
    }

    @Override
    public final void writeShort(short value) {
        out.writeShort(value);
    }

    @Override
    public final void writeChar(char value) {
        out.writeChar(value);
    }

    @Override
    public final void writeInt(int value) {
        out.writeInt(value);
    }

    @Override
    public final void writeLong(long value) {
        out.writeLong(value);
    }

    @Override
    public final void writeFloat(float value) {
        out.writeFloat(value);
    }

    @Override
    public final void writeDouble(double value) {
        out.writeDouble(value);
    }
}
