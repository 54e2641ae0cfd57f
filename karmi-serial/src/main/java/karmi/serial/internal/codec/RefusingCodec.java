package karmi.serial.internal.codec;

import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;

/** The codec of a class whose objects cannot be copied. */
final class RefusingCodec extends Codec {
    private final String reason;

    RefusingCodec(Class<?> type, String reason) {
        super(type, ValueTag.OWN);
        this.reason = reason;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        throw new UncopyableException(value, reason);
    }

    @Override
    public Object copy(GraphCopier copier, Object value) {
        throw new UncopyableException(value, reason);
    }

    @Override
    public Object read(GraphReader reader) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        throw check.notCopied(remote.name());
    }
}
