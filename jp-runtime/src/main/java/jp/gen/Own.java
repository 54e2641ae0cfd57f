package jp.gen;

/**
 * The type of the extra last parameter that tells a method's body from its smart handle, and the constructor that own
 * code calls from the one that outside code calls. The argument is always null.
 */
public final class Own {
    private Own() {}
}
