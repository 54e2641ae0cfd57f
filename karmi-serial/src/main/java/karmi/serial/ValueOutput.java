package karmi.serial;

import org.jspecify.annotations.Nullable;

/** The writing side of a message. The receiver must read the same types in the same order. */
public interface ValueOutput {
    void writeBoolean(boolean value);

    void writeByte(byte value);

    void writeShort(short value);

    void writeChar(char value);

    void writeInt(int value);

    void writeLong(long value);

    void writeFloat(float value);

    void writeDouble(double value);

    /**
     * Writes a value and all that it reaches. The objects of one message form one graph.
     *
     * @throws CopyException if part of it cannot be copied; the message must then be aborted
     */
    void writeObject(@Nullable Object value);
}
