package karmi.weaver.spi.bytecode;

/** Tests the access flags of classes, fields and methods. */
public final class AccessFlags {
    private AccessFlags() {}

    public static boolean hasAny(int access, int flags) {
        return (access & flags) != 0;
    }
}
