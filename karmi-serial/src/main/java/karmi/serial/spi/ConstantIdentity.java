package karmi.serial.spi;

import karmi.serial.internal.constants.ConstantRegistry;

/** Lets copies keep the identity of the constants that a program compares with {@code ==}. */
public final class ConstantIdentity {
    private ConstantIdentity() {}

    /** Applies to all later copies in this JVM. Only the first call counts. */
    public static void enable(ProgramScope scope) {
        ConstantRegistry.enable(scope);
    }
}
