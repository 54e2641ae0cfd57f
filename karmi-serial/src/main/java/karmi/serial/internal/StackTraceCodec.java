package karmi.serial.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.internal.ClassDescription.Form;
import org.jspecify.annotations.Nullable;

/**
 * A stack trace, as one {@link JdkImage} without slots. The public constructor of an element would not do: it cannot
 * say that the class loader and module version are not to be printed.
 */
final class StackTraceCodec extends Codec {
    StackTraceCodec() {
        super(StackTraceElement[].class, Tag.DESCRIBED);
        leaf = true;
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        if (writer.purpose == GraphWriter.Purpose.LOCAL) {
            writer.pass(copyLeaf(value));
            return true;
        }
        try {
            JdkImage.of(value, null, List.of()).write(writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer.out.writeVarint(0);
        return true;
    }

    @Override
    @Nullable
    Object read(GraphReader reader) {
        if (reader.isLocal()) {
            return reader.assembly.add(Objects.requireNonNull(reader.read()));
        }
        JdkImage image = JdkImage.read(reader);
        reader.in.readVarint();
        try {
            return reader.assembly.add(Objects.requireNonNull(type.cast(image.build(owner -> null))));
        } catch (IOException | ClassNotFoundException | RuntimeException | InternalError e) {
            throw new CopyException(Kind.CORRUPT, "The message is corrupt: a stack trace is damaged", e);
        }
    }

    @Override
    Object copy(GraphCopier copier, Object value) {
        return copier.assembly.add(copyLeaf(value));
    }

    @Override
    Object copyLeaf(Object value) {
        return ((StackTraceElement[]) value).clone();
    }

    @Override
    ClassDescription describe() {
        return ClassDescription.of(type, Form.OPAQUE, List.of());
    }
}
