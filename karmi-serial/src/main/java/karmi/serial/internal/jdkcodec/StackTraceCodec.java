package karmi.serial.internal.jdkcodec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * A stack trace, as one {@link JdkSerialImage} without slots. The public constructor of an element would not do: it cannot
 * say that the class loader and module version are not to be printed.
 */
public final class StackTraceCodec extends Codec {
    public StackTraceCodec() {
        super(StackTraceElement[].class, ValueTag.DESCRIBED);
        leaf = true;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        if (writer.purpose == GraphWriter.Purpose.LOCAL) {
            writer.pass(copyLeaf(value));
            return true;
        }
        try {
            JdkSerialImage.of(value, null, List.of()).write(writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer.out.writeVarint(0);
        return true;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        if (reader.isLocal()) {
            return reader.assembly.add(Objects.requireNonNull(reader.read()));
        }
        JdkSerialImage image = JdkSerialImage.read(reader);
        reader.in.readVarint();
        try {
            return reader.assembly.add(Objects.requireNonNull(type.cast(image.build(owner -> null))));
        } catch (IOException | ClassNotFoundException | RuntimeException | InternalError e) {
            throw new CopyException(Kind.CORRUPT, "The message is corrupt: a stack trace is damaged", e);
        }
    }

    @Override
    public Object copy(GraphCopier copier, Object value) {
        return copier.assembly.add(copyLeaf(value));
    }

    @Override
    public Object copyLeaf(Object value) {
        return ((StackTraceElement[]) value).clone();
    }

    @Override
    public ClassDescription describe() {
        return ClassDescription.of(type, Form.OPAQUE, List.of());
    }
}
