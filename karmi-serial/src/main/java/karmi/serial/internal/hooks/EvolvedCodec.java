package karmi.serial.internal.hooks;

import java.util.List;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** Reads fields as the sender's version of a class has them. The parts are the primitives, then the others. */
public abstract class EvolvedCodec extends CompositeCodec {
    public final List<PrimitiveKind> primitives;

    /** For each part, whether this node's version lacks the field. Such a value may be of a class that is missing. */
    private final boolean[] dropped;

    public EvolvedCodec(SerialClass local, ClassDescription remote, int head) {
        super(local.type, ValueTag.DESCRIBED, head);
        primitives = remote.primitives();
        dropped = new boolean[remote.fieldCount()];
        int index = primitives.size();
        for (Level level : remote.levels()) {
            SerialLevel ours = SerialLevel.named(local.levels, level.name());
            for (Member field : level.fields()) {
                if (PrimitiveKind.named(field.type()) == null) {
                    dropped[index++] = ours == null || (ours.readObject == null && ours.field(field.name()) == null);
                }
            }
        }
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        Object[] parts = new Object[dropped.length];
        for (int i = 0; i < primitives.size(); i++) {
            parts[i] = primitives.get(i).read(reader.in);
        }
        return gather(reader, new PartialObject(this, parts, reader.assembly, null), primitives.size());
    }

    @Override
    public final int nextParts(GraphBuilder builder, PartialObject partial, int from) {
        boolean tolerant = dropped[from] && !builder.assembly.isTolerating();
        partial.parts[from] = tolerant ? ((GraphReader) builder).readOrNull() : builder.next(null);
        return from + 1;
    }

    @Override
    public final Object[] split(Object value) {
        throw new UnsupportedOperationException();
    }
}
