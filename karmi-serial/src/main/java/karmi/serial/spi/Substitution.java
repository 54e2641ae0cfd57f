package karmi.serial.spi;

/**
 * A root of a message that spares it a value which the receiver has already. The substitute is written in the value's place, and
 * its {@code readResolve} must give the receiver's own. The rest of the message then only refers to that.
 *
 * @param value must be immutable, and no box of a primitive
 */
public record Substitution(Object value, Object substitute) {}
