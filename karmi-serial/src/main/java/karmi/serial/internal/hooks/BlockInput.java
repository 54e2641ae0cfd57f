package karmi.serial.internal.hooks;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link ObjectInputStream} without the JDK's implementation, which reads primitives from blocks. */
abstract class BlockInput extends ObjectInputStream {
    private final DataInputStream data = new DataInputStream(this);
    private byte[] block = {};
    private int position;

    BlockInput() throws IOException {}

    /** Consumes and gives the next block, or gives null if something else is next. */
    abstract byte @Nullable [] nextBlock();

    final void dropBlock() {
        position = block.length;
    }

    @Override
    public final int available() {
        while (position == block.length) {
            byte[] next = nextBlock();
            if (next == null) {
                return 0;
            }
            block = next;
            position = 0;
        }
        return block.length - position;
    }

    @Override
    public int read() {
        return available() == 0 ? -1 : block[position++] & 0xff;
    }

    @Override
    public int read(byte[] to, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, to.length);
        int count = Math.min(length, available());
        System.arraycopy(block, position, to, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public boolean readBoolean() throws IOException {
        return data.readBoolean();
    }

    @Override
    public byte readByte() throws IOException {
        return data.readByte();
    }

    @Override
    public short readShort() throws IOException {
        return data.readShort();
    }

    @Override
    public char readChar() throws IOException {
        return data.readChar();
    }

    @Override
    public int readInt() throws IOException {
        return data.readInt();
    }

    @Override
    public long readLong() throws IOException {
        return data.readLong();
    }

    @Override
    public float readFloat() throws IOException {
        return data.readFloat();
    }

    @Override
    public double readDouble() throws IOException {
        return data.readDouble();
    }

    @Override
    public int readUnsignedByte() throws IOException {
        return data.readUnsignedByte();
    }

    @Override
    public int readUnsignedShort() throws IOException {
        return data.readUnsignedShort();
    }

    @Override
    public String readUTF() throws IOException {
        return data.readUTF();
    }

    @Override
    public void readFully(byte[] to) throws IOException {
        data.readFully(to);
    }

    @Override
    public void readFully(byte[] to, int offset, int length) throws IOException {
        data.readFully(to, offset, length);
    }

    @Override
    public int skipBytes(int count) throws IOException {
        return data.skipBytes(count);
    }

    /** {@link DataInputStream} would keep the byte after a lone carriage return to itself. */
    @Override
    @Deprecated
    public @Nullable String readLine() {
        if (available() == 0) {
            return null;
        }
        StringBuilder line = new StringBuilder();
        int next = read();
        for (; next != -1 && next != '\n' && next != '\r'; next = read()) {
            line.append((char) next);
        }
        if (next == '\r' && available() > 0 && block[position] == '\n') {
            position++;
        }
        return line.toString();
    }

    @Override
    public void close() {}
}
