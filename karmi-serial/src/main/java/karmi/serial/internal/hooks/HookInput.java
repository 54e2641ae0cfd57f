package karmi.serial.internal.hooks;

import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotActiveException;
import java.io.ObjectInputValidation;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.util.List;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/** The stream that {@code readObject} and {@code readExternal} get. */
final class HookInput extends BlockInput {
    private final Object object;
    private final HookData data;
    private final GraphAssembly assembly;
    private @Nullable SerialLevel level;
    private List<Member> sentFields = List.of();

    private HookInput(Object object, HookData data) throws IOException {
        this.object = object;
        this.data = data;
        this.assembly = data.assembly;
    }

    /** Reads all the data into the object. Gives the failure of a hook, if the object may be given up for it. */
    static @Nullable CopyException read(SerialClass model, List<Level> sent, Object object, HookData data) {
        HookInput in;
        try {
            in = new HookInput(object, data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        CopyException failure = null;
        int next = 0;
        for (SerialLevel level : model.levels) {
            int match = next;
            while (match < sent.size() && !sent.get(match).name().equals(level.type.getName())) {
                match++;
            }
            boolean wasSent = match < sent.size();
            for (; wasSent && next < match; next++) {
                in.skipLevel();
            }
            if (failure == null) {
                failure = in.runHook(level, wasSent ? sent.get(match) : null, model.external);
            }
            if (wasSent) {
                in.skipLevel();
                next++;
            }
        }
        for (; next < sent.size(); next++) {
            in.skipLevel();
        }
        return failure;
    }

    private @Nullable CopyException runHook(SerialLevel ours, @Nullable Level theirs, boolean external) {
        CopyException failure = null;
        level = external || theirs == null ? null : ours;
        sentFields = theirs == null ? List.of() : theirs.fields();
        try {
            if (theirs == null) {
                if (ours.readObjectNoData != null) {
                    ours.readObjectNoData.invoke(object);
                }
            } else if (external) {
                ((Externalizable) object).readExternal(this);
            } else if (ours.readObject != null) {
                ours.readObject.invoke(object, this);
            } else if (data.peek() == HookToken.FIELDS) {
                defaultReadObject();
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException | StackOverflowError e) {
            failure = CopyFailures.hookFailed(external ? "readExternal of" : "readObject of", ours.type, e);
        }
        level = null;
        if (data.fatal != null) {
            throw data.fatal;
        }
        if (failure != null) {
            assembly.fail(failure);
        }
        return failure;
    }

    private void skipLevel() {
        dropBlock();
        while (data.peek() != HookToken.END) {
            data.skip(assembly.isTolerating());
        }
        data.next(true);
    }

    @Override
    byte @Nullable [] nextBlock() {
        HookToken token = data.peek();
        if (token == null || token.block == null) {
            return null;
        }
        data.next(true);
        return token.block;
    }

    @Override
    protected @Nullable Object readObjectOverride() throws IOException {
        if (available() > 0 || data.peek() != null) {
            throw SerialReflection.optionalData(available());
        }
        int mark = assembly.deferrals;
        return settled(data.next(true), mark);
    }

    @Override
    public @Nullable Object readUnshared() throws IOException {
        return readObjectOverride();
    }

    private @Nullable Object settled(@Nullable Object value, int mark) {
        try {
            Object result = assembly.demand(assembly.settle(value, mark), object.getClass());
            assembly.requireFilled(result);
            return result;
        } catch (RuntimeException e) {
            data.fatal = e;
            throw e;
        }
    }

    private SerialLevel beginFields() throws IOException {
        SerialLevel active = level;
        if (active == null) {
            throw new NotActiveException("not in a call to readObject, or its fields were read before");
        }
        if (!sentFields.isEmpty()) {
            if (available() > 0 || data.peek() != HookToken.FIELDS) {
                throw new StreamCorruptedException("writeObject did not write the fields at this point");
            }
            data.next(true);
        }
        level = null;
        return active;
    }

    @Override
    public void defaultReadObject() throws IOException {
        SerialLevel active = beginFields();
        int mark = assembly.deferrals;
        @Nullable Object[] values = new Object[sentFields.size()];
        for (int i : HookData.fieldOrder(sentFields, Member::type)) {
            SerialField field = active.field(sentFields.get(i).name());
            Object value = data.nextField(sentFields.get(i).type(), field != null || assembly.isTolerating());
            if (field != null) {
                assembly.setWhenBuilt(field, object, value);
                values[i] = value;
            }
        }
        if (active.readObject != null) {
            settled(null, mark);
            for (Object value : values) {
                if (assembly.hasGap(value)) {
                    settled(value, mark);
                }
            }
        }
    }

    @Override
    public GetField readFields() throws IOException {
        SerialLevel active = beginFields();
        int mark = assembly.deferrals;
        @Nullable Object[] values = new Object[sentFields.size()];
        for (int i : HookData.fieldOrder(sentFields, Member::type)) {
            values[i] = data.nextField(sentFields.get(i).type(), true);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = settled(values[i], mark);
        }
        return new SentFields(active, sentFields, values);
    }

    @Override
    public void registerValidation(@Nullable ObjectInputValidation callback, int priority)
            throws InvalidObjectException {
        if (callback == null) {
            throw new InvalidObjectException("the callback is null");
        }
        assembly.deferredWork().addValidation(callback, priority);
    }
}
