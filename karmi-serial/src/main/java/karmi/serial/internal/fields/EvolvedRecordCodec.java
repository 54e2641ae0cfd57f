package karmi.serial.internal.fields;

import java.util.Arrays;
import java.util.List;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.hooks.EvolvedCodec;
import karmi.serial.internal.hooks.HookData;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.PrimitiveKind;
import org.jspecify.annotations.Nullable;

/** Reads a record that the sender has with other components, or as an ordinary class. */
final class EvolvedRecordCodec extends EvolvedCodec {
    private final RecordCodec own;
    private final ClassDescription remote;

    /** For each of the sender's parts, its place among this node's, or -1. */
    private final int[] places;

    EvolvedRecordCodec(RecordCodec own, ClassDescription remote) {
        super(own.layout.model, remote, CONSTRUCTED);
        this.own = own;
        this.remote = remote;
        places = new int[remote.fieldCount()];
        int primitive = 0;
        int reference = primitives.size();
        for (Level level : remote.levels()) {
            for (Member field : level.fields()) {
                places[PrimitiveKind.named(field.type()) != null ? primitive++ : reference++] = placeOf(level, field);
            }
        }
    }

    private int placeOf(Level level, Member field) {
        return level.name().equals(type.getName()) ? own.indexOf(field.name()) : -1;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        return remote.form() == Form.HOOKED ? readHookData(reader) : super.read(reader);
    }

    /** Takes the fields from what the sender's hooks wrote, and drops the rest. */
    private @Nullable Object readHookData(GraphReader reader) {
        PartialObject partial = new PartialObject(this, new Object[places.length], reader.assembly, null);
        HookData data = new HookData.Streamed(reader);
        boolean tolerating = reader.assembly.isTolerating();
        reader.enterHook();
        for (Level level : remote.levels()) {
            List<Member> fields = level.fields();
            while (data.peek() != HookToken.END) {
                if (data.peek() != HookToken.FIELDS) {
                    data.skip(tolerating);
                    continue;
                }
                data.next(true);
                for (int i : HookData.fieldOrder(fields, Member::type)) {
                    int place = placeOf(level, fields.get(i));
                    store(
                            reader.assembly,
                            partial,
                            place,
                            data.nextField(fields.get(i).type(), place >= 0 || tolerating));
                }
            }
            data.next(true);
        }
        reader.nestedHooks--;
        return finish(reader.assembly, partial);
    }

    private void store(GraphAssembly assembly, PartialObject partial, int place, @Nullable Object value) {
        for (int i = 0; place >= 0 && i < places.length; i++) {
            if (places[i] == place && value instanceof Placeholder.Pending pending) {
                assembly.defer().awaitPart(pending, partial, i);
            } else if (places[i] == place) {
                partial.parts[i] = value;
            }
        }
    }

    @Override
    public @Nullable Object create(PartialObject partial) throws ReflectiveOperationException {
        @Nullable Object[] parts = new Object[own.layout.size()];
        Arrays.setAll(parts, i -> own.layout.field(i).zero());
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0 && partial.parts[i] != null) {
                parts[places[i]] = partial.parts[i];
            }
        }
        return own.construct(parts);
    }
}
