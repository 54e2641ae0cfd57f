package karmi.serial.internal.codec;

import java.util.List;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.jdkcodec.JdkSerialImage;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireInput;
import org.jspecify.annotations.Nullable;

/** Stands for a class that is missing or differs. It fails the message, or skips an object that may be given up. */
final class SkippingCodec extends CompositeCodec {
    private final ClassDescription remote;
    private final CopyException failure;

    SkippingCodec(ClassDescription remote, CopyException failure) {
        super(Object.class, ValueTag.DESCRIBED, CONSTRUCTED);
        this.remote = remote;
        this.failure = failure;
        hasIdentity = remote.form() != ClassDescription.Form.ENUM;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        reader.assembly.fail(failure);
        WireInput in = reader.in;
        return switch (remote.form()) {
            case ENUM -> {
                in.readVarint();
                yield null;
            }
            case FIELDS, RECORD -> {
                List<PrimitiveKind> primitives = remote.primitives();
                for (PrimitiveKind primitive : primitives) {
                    primitive.read(in);
                }
                yield readParts(reader, remote.fieldCount() - primitives.size());
            }
            case HOOKED, EXTERNAL -> skipStreamed(reader);
            case OPAQUE, THROWABLE -> {
                JdkSerialImage.skip(in);
                yield readParts(reader, in.readLength(1));
            }
            default -> readParts(reader, in.readLength(1));
        };
    }

    private @Nullable Object skipStreamed(GraphReader reader) {
        reader.assembly.lose(reader.assembly.reserve(), failure);
        reader.enterHook();
        for (int levels = remote.levels().size(); levels > 0; ) {
            if (reader.whole(null) == HookToken.END) {
                levels--;
            }
        }
        reader.nestedHooks--;
        return null;
    }

    @Override
    public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
        return assembly.lose(partial.handle, failure);
    }

    @Override
    public boolean isPrimitivePart(int index) {
        return remote.form() == ClassDescription.Form.HOOKED;
    }

    @Override
    public Object[] split(Object value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Object create(PartialObject partial) {
        throw new UnsupportedOperationException();
    }
}
