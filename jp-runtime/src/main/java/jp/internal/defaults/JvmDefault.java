package jp.internal.defaults;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The defaults of a JVM, other than its properties. */
enum JvmDefault {
    LOCALE,
    DISPLAY_LOCALE,
    FORMAT_LOCALE,
    TIME_ZONE,
    IN,
    OUT,
    ERR,
    UNCAUGHT_HANDLER;

    /** Whether the value stays on its node, and the others get one that forwards to it. */
    boolean isForwarded() {
        return this == IN || this == OUT || this == ERR || this == UNCAUGHT_HANDLER;
    }

    void setHere(@Nullable Object value) {
        switch (this) {
            case LOCALE -> Locale.setDefault((Locale) value);
            case DISPLAY_LOCALE -> Locale.setDefault(Locale.Category.DISPLAY, (Locale) value);
            case FORMAT_LOCALE -> Locale.setDefault(Locale.Category.FORMAT, (Locale) value);
            case TIME_ZONE -> TimeZone.setDefault((TimeZone) value);
            case IN -> System.setIn((InputStream) value);
            case OUT -> System.setOut((PrintStream) value);
            case ERR -> System.setErr((PrintStream) value);
            case UNCAUGHT_HANDLER -> Thread.setDefaultUncaughtExceptionHandler((Thread.UncaughtExceptionHandler) value);
        }
    }
}
