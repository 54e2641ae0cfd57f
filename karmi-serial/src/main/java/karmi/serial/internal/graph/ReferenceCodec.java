package karmi.serial.internal.graph;

import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.ObjectPolicy;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** Objects that pass by reference. The {@link ObjectPolicy} decides what is sent. */
public final class ReferenceCodec extends Codec {
    public static final ReferenceCodec INSTANCE = new ReferenceCodec();

    private ReferenceCodec() {
        super(Object.class, ValueTag.REFERENCE);
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        ObjectPolicy policy = writer.codecs.policy;
        if (writer.purpose == GraphWriter.Purpose.WIRE) {
            policy.writeReference(value, writer.values());
        } else {
            writer.pass(policy.copyReference(value));
        }
        return true;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        int handle = reader.assembly.reserve();
        if (reader.isLocal()) {
            return reader.assembly.define(handle, reader.read());
        }
        reader.sawReference = true;
        reader.enterHook();
        Object reference;
        try {
            reference = reader.codecs.policy.readReference(reader.values());
        } catch (CopyException e) {
            throw e;
        } catch (RuntimeException e) {
            // What the transport throws must reach the transport unchanged.
            throw reader.in.isOutOfStep()
                    ? e
                    : new CopyException(Kind.CORRUPT, "A remote reference in the message is of no use here: " + e, e);
        }
        reader.nestedHooks--;
        return reader.assembly.define(handle, reference);
    }

    @Override
    public Object copy(GraphCopier copier, Object value) {
        return copier.assembly.add(copier.codecs.policy.copyReference(value));
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        throw check.notCopied(remote.name());
    }
}
