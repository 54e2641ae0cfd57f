package karmi.serial.internal;

/** The varint that starts each value. From {@link #FIRST_DESCRIBED} on, it is the number of a described class. */
final class Tag {
    /** Not on the wire: the codec's class is described to the peer, and numbered by the connection. */
    static final int DESCRIBED = -1;

    /** Not on the wire: the codec writes a tag of its own choice. */
    static final int OWN = -2;

    static final int NULL = 0;

    /** An object that the message has already brought, by its handle: its place in the order of first appearance. */
    static final int SEEN = 1;

    static final int STRING = 2;
    static final int CLASS = 3;

    /** Plus the ordinal of a {@link Primitive}: a box, which takes a handle. */
    static final int BOX = 4;

    /** Plus the ordinal of a {@link Primitive}. */
    static final int PRIMITIVE_ARRAY = 12;

    static final int REFERENCE = 20;
    static final int REPLACED = 21;
    static final int TOKEN = 22;

    /** Only within one JVM: a value that goes round the bytes, by its place in a list. */
    static final int PASSED = 23;

    /** Plus the ordinal of a {@link Primitive}: a cached box, or a primitive field in a hook's data. */
    static final int PRIMITIVE = 24;

    static final int FIRST_DESCRIBED = 32;

    private Tag() {}
}
