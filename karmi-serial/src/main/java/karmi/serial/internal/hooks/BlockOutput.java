package karmi.serial.internal.hooks;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Objects;
import karmi.serial.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/** An {@link ObjectOutputStream} without the JDK's implementation, which collects primitives in blocks. */
abstract class BlockOutput extends ObjectOutputStream {
    private byte[] block = {};
    private int size;
    private @Nullable DataOutputStream data;

    BlockOutput() throws IOException {}

    /** Takes the primitives so far. Their array is used again afterwards. */
    abstract void emitBlock(byte[] bytes, int length);

    /** Passes on the primitives since the last call, if there are any. */
    final void endBlock() {
        int length = size;
        if (length > 0) {
            size = 0;
            emitBlock(block, length);
        }
    }

    /** Gives the room in the block, of which there is some. A long run of primitives is passed on as it grows. */
    private int makeRoom(int wanted) {
        if (size == WireOutput.BLOCK) {
            endBlock();
        }
        if (block.length - size < wanted && block.length < WireOutput.BLOCK) {
            block = Arrays.copyOf(block, (int) Math.min(WireOutput.BLOCK, Math.max(32, 2 * ((long) size + wanted))));
        }
        return block.length - size;
    }

    private DataOutputStream data() {
        if (data == null) {
            data = new DataOutputStream(this);
        }
        return data;
    }

    @Override
    public void write(int value) {
        makeRoom(1);
        block[size++] = (byte) value;
    }

    @Override
    public void write(byte[] values) {
        write(values, 0, values.length);
    }

    @Override
    public void writeBoolean(boolean value) throws IOException {
        data().writeBoolean(value);
    }

    @Override
    public void writeByte(int value) throws IOException {
        data().writeByte(value);
    }

    @Override
    public void writeShort(int value) throws IOException {
        data().writeShort(value);
    }

    @Override
    public void writeChar(int value) throws IOException {
        data().writeChar(value);
    }

    @Override
    public void writeInt(int value) throws IOException {
        data().writeInt(value);
    }

    @Override
    public void writeLong(long value) throws IOException {
        data().writeLong(value);
    }

    @Override
    public void writeFloat(float value) throws IOException {
        data().writeFloat(value);
    }

    @Override
    public void writeDouble(double value) throws IOException {
        data().writeDouble(value);
    }

    @Override
    public void writeBytes(String value) throws IOException {
        data().writeBytes(value);
    }

    @Override
    public void writeChars(String value) throws IOException {
        data().writeChars(value);
    }

    @Override
    public void writeUTF(String value) throws IOException {
        data().writeUTF(value);
    }

    @Override
    public void write(byte[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, makeRoom(length - done));
            System.arraycopy(values, offset + done, block, size, count);
            size += count;
            done += count;
        }
    }

    @Override
    public void reset() throws IOException {
        throw new IOException("the stream is in use");
    }

    @Override
    public void useProtocolVersion(int version) {
        throw new IllegalStateException("the stream is in use");
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
