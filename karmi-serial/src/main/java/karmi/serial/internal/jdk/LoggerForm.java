package karmi.serial.internal.jdk;

import static java.util.Objects.requireNonNull;

import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A logger arrives as the receiver's logger of that name, set to the sender's level. Handlers and filters are the
 * sender's own code and files, so a logger that would lose one is refused.
 */
record LoggerForm(Class<?> type) implements ValueForm {
    static boolean serves(Class<?> type) {
        return Logger.class.isAssignableFrom(type) || System.Logger.class.isAssignableFrom(type);
    }

    @Override
    public boolean passesAsItIs() {
        return true;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    public @Nullable Object[] split(Object value) {
        Logger logger = value instanceof System.Logger facade ? Logger.getLogger(facade.getName()) : (Logger) value;
        if (logger.getName() == null || LogManager.getLogManager().getLogger(logger.getName()) != logger) {
            throw new Unsupported("it has no name by which another node could find it; use Logger.getLogger");
        }
        return new Object[] {logger.getName(), levelOf(logger), logger.getUseParentHandlers(), routeOf(logger)};
    }

    @Override
    public Object create(@Nullable Object[] parts) {
        String name = (String) requireNonNull(parts[0]);
        Logger logger = Logger.getLogger(name);
        if (!levelOf(logger).equals(parts[1])) {
            logger.setLevel((Level) parts[1]);
        }
        logger.setUseParentHandlers((Boolean) requireNonNull(parts[2]));
        if (!routeOf(logger).equals(parts[3])) {
            throw new Unsupported(
                    "the logger '" + name + "' has [" + parts[3] + "] on the sender but [" + routeOf(logger)
                            + "] here. Set up logging on every node, as with -Djava.util.logging.config.file");
        }
        return System.Logger.class.isAssignableFrom(type) ? System.getLogger(name) : logger;
    }

    private static Level levelOf(Logger logger) {
        for (Logger source = logger; source != null; source = source.getParent()) {
            Level level = source.getLevel();
            if (level != null) {
                return level;
            }
        }
        return Level.INFO;
    }

    /** Says what a record passes on its way out. */
    private static String routeOf(Logger logger) {
        StringBuilder route = new StringBuilder(logger.getFilter() == null ? "" : "a filter");
        for (Logger step = logger; step != null; step = step.getUseParentHandlers() ? step.getParent() : null) {
            for (var handler : step.getHandlers()) {
                route.append(route.isEmpty() ? "" : ", ")
                        .append(handler.getClass().getName());
                route.append(" at ").append(handler.getLevel().getName());
            }
        }
        return route.toString();
    }
}
