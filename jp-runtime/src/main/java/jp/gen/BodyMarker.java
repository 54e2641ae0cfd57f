package jp.gen;

/**
 * The type of the extra last parameter that tells a method's body from its smart handle, and the constructor that own
 * code calls from the one that outside code calls. The argument is always null. A body that is not private
 * forwards to one that is, whose last parameter is an array of this type.
 */
public final class BodyMarker {
    private BodyMarker() {}
}
