package karmi.serial;

import org.jspecify.annotations.Nullable;

/** The reading side of a message. Each method throws {@link CopyException} if the message cannot be read. */
public interface ValueInput {
    boolean readBoolean();

    byte readByte();

    short readShort();

    char readChar();

    int readInt();

    long readLong();

    float readFloat();

    double readDouble();

    /**
     * Reads a value and all that it reaches. Use it only once the message has ended: until then, hashed and sorted
     * collections may be empty in a message that holds remote references (see {@link Decoder#end}).
     */
    @Nullable
    Object readObject();
}
