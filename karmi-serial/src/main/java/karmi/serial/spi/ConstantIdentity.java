package karmi.serial.spi;

import karmi.serial.internal.constants.ClassConstants;
import karmi.serial.internal.constants.ConstantRegistry;
import karmi.serial.internal.constants.StaticConstant;
import org.jspecify.annotations.Nullable;

/** Lets copies keep the identity of the constants that a program compares with {@code ==}. */
public final class ConstantIdentity {
    /**
     * The static variable that holds a constant.
     *
     * @param holder null for a string literal that code compares
     * @param member a field's name, with an index for an element of its array or list
     * @param compared whether no copy will do
     */
    public record Variable(@Nullable Class<?> holder, String member, boolean compared) {}

    private ConstantIdentity() {}

    /** Applies to all later copies in this JVM. Only the first call counts. */
    public static void enable(ProgramScope scope) {
        ConstantRegistry.enable(scope);
    }

    /** Takes in the classes that have been initialized so far, for {@link #constantOf}. */
    public static void refresh() {
        ConstantRegistry.prepareLiterals();
        ConstantRegistry.refresh();
    }

    /** Gives null unless a copy would keep the object's identity. */
    public static @Nullable Variable constantOf(Object value) {
        ConstantRegistry.includeJdk(value.getClass());
        StaticConstant constant = ClassConstants.of(value.getClass()).find(value);
        return constant == null ? null : constant.variable();
    }

    /** Searches all static variables that never change, whether or not the object's identity matters. */
    public static @Nullable Variable variableHolding(Object value) {
        return ConstantRegistry.variableHolding(value);
    }

    /** Takes a class that has been initialized. */
    public static @Nullable Object valueOf(Class<?> holder, String member) {
        return ConstantRegistry.valueOf(holder, member);
    }

    /** Compares all that two objects lead to, by a fingerprint. */
    public static boolean haveSameContents(Object one, Object other) {
        return ConstantRegistry.fingerprintOf(one) == ConstantRegistry.fingerprintOf(other);
    }
}
