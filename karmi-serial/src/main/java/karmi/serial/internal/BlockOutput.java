package karmi.serial.internal;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/** An {@link ObjectOutputStream} without the JDK's implementation, which collects primitives in blocks. */
abstract class BlockOutput extends ObjectOutputStream {
    private @Nullable ByteArrayOutputStream block;
    private @Nullable DataOutputStream data;

    BlockOutput() throws IOException {}

    /** The primitives since the last call, or null if there are none. */
    final byte @Nullable [] takeBlock() {
        if (block == null || block.size() == 0) {
            return null;
        }
        byte[] bytes = block.toByteArray();
        block.reset();
        return bytes;
    }

    private DataOutputStream data() {
        if (data == null) {
            block = new ByteArrayOutputStream();
            data = new DataOutputStream(block);
        }
        return data;
    }

    @Override
    public void write(int value) throws IOException {
        data().write(value);
    }

    @Override
    public void write(byte[] value) throws IOException {
        data().write(value);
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
    public void write(byte[] values, int offset, int length) throws IOException {
        data().write(values, offset, length);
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
