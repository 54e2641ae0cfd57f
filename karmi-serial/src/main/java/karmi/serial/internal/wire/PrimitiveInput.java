package karmi.serial.internal.wire;

import karmi.serial.ValueInput;

/** The primitives of a {@link ValueInput}, which come straight from the bytes. */
public abstract class PrimitiveInput implements ValueInput {
    private final WireInput in;

    protected PrimitiveInput(WireInput in) {
        this.in = in;
    }

    @Override
    public final boolean readBoolean() {
        return in.readBoolean();
    }

    @Override
    public final byte readByte() {
        return in.readByte();
    }

    @Override
    public final short readShort() {
        return in.readShort();
    }

    @Override
    public final char readChar() {
        return in.readChar();
    }

    @Override
    public final int readInt() {
        return in.readInt();
    }

    @Override
    public final long readLong() {
        return in.readLong();
    }

    @Override
    public final float readFloat() {
        return in.readFloat();
    }

    @Override
    public final double readDouble() {
        return in.readDouble();
    }
}
