package karmi.reference.internal.dispatch;

import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Runs a skeleton without a message of its own, and keeps its result. */
public abstract class BoxingContext implements ServerContext {
    /** A primitive is boxed. */
    protected @Nullable Object result;

    protected BoxingContext() {}

    @Override
    public final void openSendResult() {}

    @Override
    public final void closeSendResult() {}

    @Override
    public final void writeBoolean(boolean value) {
        result = value;
    }

    @Override
    public final void writeByte(byte value) {
        result = value;
    }

    @Override
    public final void writeShort(short value) {
        result = value;
    }

    @Override
    public final void writeChar(char value) {
        result = value;
    }

    @Override
    public final void writeInt(int value) {
        result = value;
    }

    @Override
    public final void writeLong(long value) {
        result = value;
    }

    @Override
    public final void writeFloat(float value) {
        result = value;
    }

    @Override
    public final void writeDouble(double value) {
        result = value;
    }
}
