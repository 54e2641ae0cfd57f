package karmi.serial.spi;

import org.jspecify.annotations.Nullable;

/** What the layer above knows about the program's classes. All names are binary names. */
public interface ProgramScope {
    /** Loads the program and its libraries. */
    ClassLoader loader();

    /** Where the program's code starts, if that is known. */
    @Nullable
    String mainClass();

    /** The attribute that the program's own class files have, and those of its libraries lack. */
    String attribute();

    /** Whether a class is the runtime's, and so has no constants or comparisons of the program's. */
    boolean isRuntime(String className);

    /** Whether a class holds the generated code through which another reads and writes the variables of remote classes. */
    boolean isCompanion(String className);

    /** Whether a class's static variables exist on one node, so that initializing it on another does not set them. */
    boolean isRemote(Class<?> holder);

    /** Whether the methods of this name give static variables their first values. */
    boolean isInitializer(String methodName);

    /** Whether a static method gives its first argument, or a copy of it. */
    boolean passesOn(String className, String methodName);
}
