package karmi.serial.internal;

/** Boxed primitives. They are values: the wire does not keep their identity. */
final class BoxCodec extends Codec {
    /** For the traversals' short cut. The number is the ordinal of {@link Primitive#INT}. */
    static final int INT_TAG = Tag.BOX + 4;

    private final Primitive primitive;

    BoxCodec(Primitive primitive) {
        super(primitive.box, primitive.tagFrom(Tag.BOX));
        this.primitive = primitive;
        hasIdentity = false;
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        primitive.write(writer.out, value);
        return true;
    }

    @Override
    Object read(GraphReader reader) {
        return primitive.read(reader.in);
    }
}
