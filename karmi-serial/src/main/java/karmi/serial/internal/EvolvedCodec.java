package karmi.serial.internal;

import java.util.List;
import karmi.serial.internal.ClassDescription.Level;
import karmi.serial.internal.ClassDescription.Member;
import org.jspecify.annotations.Nullable;

/** Reads fields as the sender's version of a class has them. The parts are the primitives, then the others. */
abstract class EvolvedCodec extends CompositeCodec {
    final List<Primitive> primitives;

    /** For each part, whether this node's version lacks the field. Such a value may be of a class that is missing. */
    private final boolean[] dropped;

    EvolvedCodec(SerialClass local, ClassDescription remote, int head) {
        super(local.type, Tag.DESCRIBED, head);
        primitives = remote.primitives();
        dropped = new boolean[remote.fieldCount()];
        int index = primitives.size();
        for (Level level : remote.levels()) {
            SerialLevel ours = HookedCodec.levelNamed(local.levels, level.name());
            for (Member field : level.fields()) {
                if (Primitive.named(field.type()) == null) {
                    dropped[index++] = ours == null || (ours.readObject == null && ours.field(field.name()) == null);
                }
            }
        }
    }

    @Override
    @Nullable
    Object read(GraphReader reader) {
        Object[] parts = new Object[dropped.length];
        for (int i = 0; i < primitives.size(); i++) {
            parts[i] = primitives.get(i).read(reader.in);
        }
        return gather(reader, new Build(this, parts, reader.assembly, null), primitives.size());
    }

    @Override
    final int nextParts(GraphBuilder builder, Build build, int from) {
        boolean tolerant = dropped[from] && !builder.assembly.isTolerating();
        build.parts[from] = tolerant ? ((GraphReader) builder).readOrNull() : builder.next(null);
        return from + 1;
    }

    @Override
    final Object[] split(Object value) {
        throw new UnsupportedOperationException();
    }
}
