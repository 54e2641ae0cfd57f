package karmi.serial.internal.wire;

/** The varint that starts each value. From {@link #FIRST_DESCRIBED} on, it is the number of a described class. */
public final class ValueTag {
    /** Not on the wire: the codec's class is described to the peer, and numbered by the connection. */
    public static final int DESCRIBED = -1;

    /** Not on the wire: the codec writes a tag of its own choice. */
    public static final int OWN = -2;

    public static final int NULL = 0;

    /** An object that the message has already brought, by its handle: its place in the order of first appearance. */
    public static final int SEEN = 1;

    public static final int STRING = 2;
    public static final int CLASS = 3;

    /** Plus the ordinal of a {@link PrimitiveKind}: a box, which takes a handle. */
    public static final int BOX = 4;

    /** Plus the ordinal of a {@link PrimitiveKind}. */
    public static final int PRIMITIVE_ARRAY = 12;

    public static final int REFERENCE = 20;
    public static final int REPLACED = 21;
    public static final int TOKEN = 22;

    /** Only within one JVM: a value that goes round the bytes, by its place in a list. */
    public static final int PASSED = 23;

    /** Plus the ordinal of a {@link PrimitiveKind}: a cached box, or a primitive field in a hook's data. */
    public static final int PRIMITIVE = 24;

    public static final int FIRST_DESCRIBED = 32;

    private ValueTag() {}
}
