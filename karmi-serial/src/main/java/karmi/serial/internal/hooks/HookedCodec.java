package karmi.serial.internal.hooks;

import java.util.ArrayList;
import java.util.List;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * A class with serialization hooks.
 *
 * <p>A hook's calls write and read its children there and then, as in the JDK. That takes real stack, which {@link
 * StackHeadroom} watches.
 */
public final class HookedCodec extends Codec {
    private final SerialClass model;
    private final List<Level> sentLevels;

    public HookedCodec(SerialClass model, List<Level> sentLevels) {
        super(model.type, ValueTag.DESCRIBED);
        this.model = model;
        this.sentLevels = sentLevels;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        if (!StackHeadroom.allows(writer.nestedHooks)) {
            throw new UncopyableException(value, CopyFailures.hooksTooDeep(type, writer.nestedHooks));
        }
        writer.nestedHooks++;
        HookOutput.stream(model, value, writer);
        writer.nestedHooks--;
        return true;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        GraphAssembly assembly = reader.assembly;
        if (!StackHeadroom.allows(assembly.hookDepth)) {
            throw CopyFailures.hooksTooDeep(type, assembly.hookDepth);
        }
        int handle = assembly.count();
        Object object = assembly.add(model.allocate());
        assembly.hookDepth++;
        Object result = runHooks(object, handle, new HookData.Streamed(reader), assembly.deferrals);
        assembly.hookDepth--;
        return result;
    }

    private @Nullable Object replay(GraphAssembly assembly, PartialObject partial, List<@Nullable Object> values) {
        if (partial.shell == null) {
            return null;
        }
        assembly.settle(null, partial.mark);
        return runHooks(partial.shell, partial.handle, new HookData.Gathered(assembly, values), partial.mark);
    }

    private @Nullable Object runHooks(Object object, int handle, HookData data, int mark) {
        GraphAssembly assembly = data.assembly;
        CopyException failure = HookInput.read(model, sentLevels, object, data);
        if (failure != null) {
            return assembly.lose(handle, failure);
        }
        if (model.readResolve == null) {
            return object;
        }
        assembly.settle(null, mark);
        try {
            return assembly.defineResolved(handle, type, model.readResolve.invoke(object));
        } catch (ReflectiveOperationException e) {
            return assembly.lose(handle, CopyFailures.hookFailed("readResolve of", type, e));
        }
    }

    @Override
    public ClassDescription describe() {
        return ClassDescription.of(type, model.external ? Form.EXTERNAL : Form.HOOKED, sentLevels);
    }

    /** A class may gain or lose its hooks, or stop being a record, so this also reads those forms. */
    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        boolean wasRecord = remote.form() == Form.RECORD && VersionCheck.mayEvolve(describe(), remote);
        boolean plain = (remote.form() == Form.FIELDS || wasRecord) && !model.external;
        if (!plain) {
            check.requireForm(describe(), remote);
        }
        check.isSame(describe(), remote);
        HookedCodec codec = new HookedCodec(model, remote.levels());
        return plain ? codec.new FromFields(remote) : codec;
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.fields(model.levels, value);
    }

    /** Presents plain fields as the data that default hooks would have written. */
    private final class FromFields extends EvolvedCodec {
        FromFields(ClassDescription remote) {
            super(model, remote, 0);
        }

        @Override
        public Object create(PartialObject partial) {
            return model.allocate();
        }

        @Override
        public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
            List<@Nullable Object> values = new ArrayList<>();
            int primitive = 0;
            int reference = primitives.size();
            for (Level level : sentLevels) {
                if (!level.fields().isEmpty()) {
                    values.add(HookToken.FIELDS);
                }
                List<Member> fields = level.fields();
                @Nullable Object[] byField = new Object[fields.size()];
                for (int i = 0; i < byField.length; i++) {
                    byField[i] = partial.parts[
                            PrimitiveKind.named(fields.get(i).type()) != null ? primitive++ : reference++];
                }
                for (int i : HookData.fieldOrder(fields, Member::type)) {
                    values.add(byField[i]);
                }
                values.add(HookToken.END);
            }
            return replay(assembly, partial, values);
        }
    }
}
