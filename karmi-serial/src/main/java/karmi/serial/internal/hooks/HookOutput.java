package karmi.serial.internal.hooks;

import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotActiveException;
import java.io.ObjectOutput;
import java.util.List;
import java.util.Objects;
import karmi.serial.internal.graph.BoxCodec;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.UncopyableException;
import org.jspecify.annotations.Nullable;

/** The stream that {@code writeObject} and {@code writeExternal} get. It turns their calls into values and tokens. */
final class HookOutput extends BlockOutput {
    private final Object object;
    private final GraphWriter writer;
    private @Nullable SerialLevel level;
    private @Nullable FieldValues putFields;

    /** A failure from outside the hook. The hook may catch it, but it still fails the message. */
    private @Nullable RuntimeException fatal;

    private HookOutput(Object object, GraphWriter writer) throws IOException {
        this.object = object;
        this.writer = writer;
    }

    /** Runs the hooks, and writes each value as they give it. */
    static void stream(SerialClass model, Object object, GraphWriter writer) {
        HookOutput out = null;
        try {
            out = new HookOutput(object, writer);
            for (SerialLevel level : model.levels) {
                out.writeLevel(level, model.external);
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException | StackOverflowError e) {
            if (out != null && out.fatal != null) {
                throw out.fatal;
            }
            String hook = model.external ? "writeExternal of" : "writeObject of";
            throw new UncopyableException(object, CopyFailures.hookFailed(hook, model.type, e));
        }
    }

    private void writeLevel(SerialLevel next, boolean external) throws ReflectiveOperationException, IOException {
        level = external ? null : next;
        putFields = null;
        if (external) {
            ((Externalizable) object).writeExternal(this);
        } else if (next.writeObject != null) {
            next.writeObject.invoke(object, this);
        } else {
            defaultWriteObject();
        }
        level = null;
        emit(HookToken.END);
    }

    private void emit(@Nullable Object item) {
        endBlock();
        if (fatal != null) {
            throw fatal;
        }
        try {
            writer.writeWhole(item);
        } catch (RuntimeException e) {
            fatal = e;
            throw e;
        }
    }

    @Override
    void emitBlock(byte[] bytes, int length) {
        if (fatal != null) {
            throw fatal;
        }
        try {
            HookToken.writeBlock(writer.out, bytes, length);
        } catch (RuntimeException e) {
            fatal = e;
            throw e;
        }
    }

    private SerialLevel activeLevel() throws NotActiveException {
        if (level == null) {
            throw new NotActiveException("not in a call to writeObject");
        }
        return level;
    }

    @Override
    protected void writeObjectOverride(@Nullable Object value) {
        emit(value);
    }

    @Override
    public void writeUnshared(@Nullable Object value) {
        emit(HookToken.unshared(value));
    }

    @Override
    public void defaultWriteObject() throws IOException {
        List<SerialField> fields = activeLevel().fields;
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            if (fields.get(i).storage == null) {
                throw new InvalidClassException(object.getClass().getName(), "no field " + fields.get(i).name);
            }
            values[i] = fields.get(i).get(object);
        }
        emitFields(fields, values);
    }

    @Override
    public PutField putFields() throws IOException {
        if (putFields == null) {
            putFields = new FieldValues(activeLevel().fields, this);
        }
        return putFields;
    }

    @Override
    public void writeFields() throws IOException {
        if (putFields == null) {
            throw new NotActiveException("putFields was not called");
        }
        emitFields(activeLevel().fields, putFields.values);
    }

    private void emitFields(List<SerialField> fields, @Nullable Object[] values) {
        if (values.length > 0) {
            emit(HookToken.FIELDS);
        }
        for (int i : HookData.fieldOrder(fields, field -> field.type.getTypeName())) {
            PrimitiveKind primitive = fields.get(i).primitive;
            if (primitive != null) {
                emitPrimitive(primitive, Objects.requireNonNull(values[i]));
            } else {
                emit(fields.get(i).unshared ? HookToken.unshared(values[i]) : values[i]);
            }
        }
    }

    private void emitPrimitive(PrimitiveKind type, Object value) {
        try {
            BoxCodec.writeValue(writer.out, type, value);
        } catch (RuntimeException e) {
            fatal = e;
            throw e;
        }
    }

    private static final class FieldValues extends PutField {
        final @Nullable Object[] values;
        private final List<SerialField> fields;
        private final HookOutput owner;

        FieldValues(List<SerialField> fields, HookOutput owner) {
            this.fields = fields;
            this.owner = owner;
            values = new Object[fields.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = fields.get(i).zero();
            }
        }

        private void put(String name, @Nullable PrimitiveKind type, @Nullable Object value) {
            for (int i = 0; i < values.length; i++) {
                if (fields.get(i).name.equals(name) && fields.get(i).primitive == type) {
                    values[i] = value;
                    return;
                }
            }
            throw new IllegalArgumentException("no such field " + name + " of that type");
        }

        @Override
        public void put(String name, boolean value) {
            put(name, PrimitiveKind.BOOLEAN, value);
        }

        @Override
        public void put(String name, byte value) {
            put(name, PrimitiveKind.BYTE, value);
        }

        @Override
        public void put(String name, short value) {
            put(name, PrimitiveKind.SHORT, value);
        }

        @Override
        public void put(String name, char value) {
            put(name, PrimitiveKind.CHAR, value);
        }

        @Override
        public void put(String name, int value) {
            put(name, PrimitiveKind.INT, value);
        }

        @Override
        public void put(String name, long value) {
            put(name, PrimitiveKind.LONG, value);
        }

        @Override
        public void put(String name, float value) {
            put(name, PrimitiveKind.FLOAT, value);
        }

        @Override
        public void put(String name, double value) {
            put(name, PrimitiveKind.DOUBLE, value);
        }

        @Override
        public void put(String name, @Nullable Object value) {
            put(name, null, value);
        }

        @Override
        @Deprecated
        @SuppressWarnings({"removal", "InlineMeSuggester"}) // Abstract in the JDK, so it must be here.
        public void write(ObjectOutput out) throws IOException {
            owner.writeFields();
        }
    }
}
