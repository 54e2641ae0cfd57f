package karmi.reference.internal.call;

import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** The typed reads and writes of a context, which go straight to its connection's encoder and decoder. */
abstract class CallValueStreams<C extends CallConnection> implements ValueOutput, ValueInput {
    @SuppressWarnings("NullAway.Init") // Contexts are reused, and each call sets it.
    C connection;

    @Override
    public final void writeBoolean(boolean value) {
        connection.encoder.writeBoolean(value);
    }

    @Override
    public final boolean readBoolean() {
        return connection.decoder.readBoolean();
    }

    @Override
    public final void writeByte(byte value) {
        connection.encoder.writeByte(value);
    }

    @Override
    public final byte readByte() {
        return connection.decoder.readByte();
    }

    @Override
    public final void writeShort(short value) {
        connection.encoder.writeShort(value);
    }

    @Override
    public final short readShort() {
        return connection.decoder.readShort();
    }

    @Override
    public final void writeChar(char value) {
        connection.encoder.writeChar(value);
    }

    @Override
    public final char readChar() {
        return connection.decoder.readChar();
    }

    @Override
    public final void writeInt(int value) {
        connection.encoder.writeInt(value);
    }

    @Override
    public final int readInt() {
        return connection.decoder.readInt();
    }

    @Override
    public final void writeLong(long value) {
        connection.encoder.writeLong(value);
    }

    @Override
    public final long readLong() {
        return connection.decoder.readLong();
    }

    @Override
    public final void writeFloat(float value) {
        connection.encoder.writeFloat(value);
    }

    @Override
    public final float readFloat() {
        return connection.decoder.readFloat();
    }

    @Override
    public final void writeDouble(double value) {
        connection.encoder.writeDouble(value);
    }

    @Override
    public final double readDouble() {
        return connection.decoder.readDouble();
    }

    @Override
    public final void writeObject(@Nullable Object value) {
        connection.encoder.writeObject(value);
    }

    @Override
    public @Nullable Object readObject() {
        return connection.decoder.readObject();
    }
}
