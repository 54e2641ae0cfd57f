package karmi.serial.internal.graph;

import karmi.serial.ObjectPolicy;
import karmi.serial.internal.constants.ConstantRegistry;
import karmi.serial.internal.wire.SegmentInput;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/** Gives a traversal the codec of each class under one {@link ObjectPolicy}. Thread-safe. */
public abstract class CodecTable extends ClassValue<Codec> {
    public final ObjectPolicy policy;

    protected CodecTable(ObjectPolicy policy) {
        this.policy = policy;
    }

    /** Whether a local copy passes this value as it is. */
    public abstract boolean isImmutable(@Nullable Object value);

    /** Gives the classes that the peer describes in this input, each with a codec that reads the peer's version. */
    protected abstract ClassLookup describedIn(SegmentInput in);

    /** Copies a value that needs no traversal. Gives null for any other. */
    public final @Nullable Object copyAlone(Object value) {
        Codec codec = get(value.getClass());
        if (codec.immutable || ArraySharing.passesByReference(value, policy)) {
            return value;
        }
        if (codec == ReferenceCodec.INSTANCE) {
            return policy.copyReference(value);
        }
        if (!codec.leaf) {
            return null;
        }
        ConstantRegistry.refresh();
        return codec.classConstants.find(value) != null ? value : codec.copyLeaf(value);
    }
}
