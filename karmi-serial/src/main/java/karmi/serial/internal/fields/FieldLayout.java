package karmi.serial.internal.fields;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.WireInput;
import karmi.settings.KarmiSettings;

/**
 * The fields of a class without hooks, in wire order, handled by reflection. That costs nothing to set up, and serves
 * until a class has been used often enough to repay generated code.
 */
public final class FieldLayout {
    /** Objects that the first class handles before its code is generated. Tests set it to reach either path. */
    private static final int COMPILE_AFTER = (int) Math.min(KarmiSettings.COMPILE_AFTER.orElse(1000L), 1_000_000);

    /**
     * Each further class waits that much longer, up to about where its code repays the JIT's work. Hundreds of classes at
     * once would swamp the JIT, and their code would be interpreted for many seconds.
     */
    private static final AtomicInteger THRESHOLD = new AtomicInteger(COMPILE_AFTER);

    private static final int MAX_THRESHOLD = 200 * COMPILE_AFTER;

    /** More would make a method too large for the JIT, or a constructor too wide for a method handle. */
    private static final int MAX_COMPILED_FIELDS = 120;

    final SerialClass model;
    final SerialField[] primitives;
    public final SerialField[] references;

    /** Updated without synchronization: a lost count only delays the compiler, or makes it run twice. */
    private int uses;

    FieldLayout(SerialClass model) {
        this.model = model;
        List<SerialField> primitiveFields = new ArrayList<>();
        List<SerialField> referenceFields = new ArrayList<>();
        for (SerialLevel level : model.levels) {
            for (SerialField field : level.fields) {
                (field.primitive != null ? primitiveFields : referenceFields).add(field);
            }
        }
        primitives = primitiveFields.toArray(new SerialField[0]);
        references = referenceFields.toArray(new SerialField[0]);
    }

    int size() {
        return primitives.length + references.length;
    }

    SerialField field(int index) {
        return index < primitives.length ? primitives[index] : references[index - primitives.length];
    }

    /** Counts a use, and gives the codec its generated code when the time has come. */
    void count(Codec codec) {
        if (codec.compiled == null && size() <= MAX_COMPILED_FIELDS && uses++ >= THRESHOLD.get()) {
            uses = Integer.MIN_VALUE;
            THRESHOLD.set(Math.min(THRESHOLD.get() + COMPILE_AFTER, MAX_THRESHOLD));
            codec.compiled = CodecCompiler.compile(codec, this);
        }
    }

    boolean write(Codec codec, GraphWriter writer, Object value) {
        for (SerialField field : primitives) {
            Objects.requireNonNull(field.primitive).write(writer.out, Objects.requireNonNull(field.get(value)));
        }
        return writeReferences(codec, writer, value, 0);
    }

    boolean writeReferences(Codec codec, GraphWriter writer, Object value, int from) {
        for (int i = from; i < references.length; i++) {
            if (!writer.write(references[i].get(value))) {
                return i + 1 < references.length && writer.suspend(codec, value, i + 1);
            }
        }
        return true;
    }

    Object readPrimitive(WireInput in, int index) {
        return Objects.requireNonNull(primitives[index].primitive).read(in);
    }
}
