package karmi.serial.spi;

/**
 * A class loader in a decoder's settings for which a name can mean another class under each context class loader, as in a
 * container with several applications. The decoder then keeps apart what it has resolved under each.
 */
public interface ContextClassResolver {
    /** As {@link Class#forName} without initializing, except that the JVM does not bind the name to this loader for good. */
    Class<?> resolve(String name) throws ClassNotFoundException;
}
