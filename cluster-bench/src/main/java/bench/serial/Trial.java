package bench.serial;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Tries a contender on a shape in a JVM of its own, since a stack overflow can leave a JDK class unusable. */
final class Trial {
    private static final String OVERFLOWS = "overflows";

    private Trial() {}

    /** The size of a message once the connection knows its classes, or nothing if the stack overflows. */
    static OptionalLong size(NodeClasses classes, Shape shape, String contender, boolean copying)
            throws IOException, InterruptedException {
        String line = ChildJvm.run(
                        "-cp", classes.classPath(), Trial.class.getName(), shape.name(), contender, "" + copying)
                .line();
        return line.equals(OVERFLOWS) ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(line));
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        ClassLoader loader = Trial.class.getClassLoader();
        List<Class<?>> classes = new ArrayList<>();
        Object graph = Shape.valueOf(args[0]).build(loader, classes);
        Contender contender = Contender.named(args[1], loader, classes);
        // Kryo needs this class to report an overflow, and could not initialize it on a full stack.
        Class.forName("java.lang.StringBuffer");
        try {
            if (Boolean.parseBoolean(args[2])) {
                contender.copy(graph);
                System.out.println(0);
            } else {
                contender.write(graph);
                contender.read();
                System.out.println(contender.write(graph));
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (!isOverflow(e)) {
                throw e;
            }
            System.out.println(OVERFLOWS);
        }
    }

    /** Some peers wrap the overflow in an exception of their own, and JMH adds it as a suppressed one. */
    static boolean isOverflow(@Nullable Throwable thrown) {
        return thrown != null
                && (thrown instanceof StackOverflowError
                        || isOverflow(thrown.getCause())
                        || Arrays.stream(thrown.getSuppressed()).anyMatch(Trial::isOverflow));
    }
}
