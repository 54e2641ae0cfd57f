package karmi.settings;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A system property with a type. A value that does not fit is refused, and never stands for the default. Case and surrounding
 * white space do not matter, except in a {@link #text}.
 *
 * <p>Every JVM reads settings as it starts, so this class uses no lambda and no regular expression.
 */
public abstract class Setting<T> {
    private static final long LARGEST_COUNT = 999_999_999_999L;

    private final String name;
    private final String expected;

    private Setting(String name, String expected) {
        this.name = name;
        this.expected = expected;
    }

    /** Takes {@code true} or {@code false}. */
    public static Setting<Boolean> flag(String name) {
        return new Setting<>(name, "true or false") {
            @Override
            @Nullable
            Boolean convert(String word, String text) {
                return (word.equals("true") || word.equals("false")) ? Boolean.valueOf(word) : null;
            }
        };
    }

    /** Takes a whole number above zero. As milliseconds, it still fits a {@code long} of nanoseconds. */
    public static Setting<Long> count(String name) {
        return new Setting<>(name, "a whole number above zero, of up to 12 digits") {
            @Override
            @Nullable
            Long convert(String word, String text) {
                long count = Long.parseLong(word);
                return (count > 0 && count <= LARGEST_COUNT) ? count : null;
            }
        };
    }

    /** Takes at least {@code least} bytes, with an optional {@code k}, {@code m} or {@code g}. */
    public static Setting<Long> size(String name, long least) {
        return new Setting<>(
                name, least == 0 ? "a size such as 0, 512k, 64m or 2g" : "a size such as 65536, 64m or 2g") {
            @Override
            @Nullable
            Long convert(String word, String text) {
                int unit = word.isEmpty() ? 0 : "kmg".indexOf(word.charAt(word.length() - 1)) + 1;
                long number = Long.parseLong(unit == 0 ? word : word.substring(0, word.length() - 1));
                long bytes = Math.multiplyExact(number, 1L << (10 * unit));
                return bytes >= least ? bytes : null;
            }
        };
    }

    /** Takes a number from 0 to 1. */
    public static Setting<Double> probability(String name) {
        return new Setting<>(name, "a number from 0 to 1") {
            @Override
            @Nullable
            Double convert(String word, String text) {
                double number = Double.parseDouble(word);
                return (number >= 0 && number <= 1) ? number : null;
            }
        };
    }

    /** Takes one of these words, which are in lower case. */
    public static Setting<String> choice(String name, String... words) {
        return new Setting<>(name, "one of ".concat(String.join(", ", words))) {
            @Override
            @Nullable
            String convert(String word, String text) {
                return List.of(words).contains(word) ? word : null;
            }
        };
    }

    /** Takes any text that is not blank. {@code expected} says what it stands for, such as "a folder". */
    public static Setting<String> text(String name, String expected) {
        return new Setting<>(name, expected) {
            @Override
            @Nullable
            String convert(String word, String text) {
                return word.isEmpty() ? null : text;
            }
        };
    }

    /** Gives null, or throws, for a bad value. {@code word} is the text in lower case, without surrounding white space. */
    abstract @Nullable T convert(String word, String text);

    public String name() {
        return name;
    }

    /**
     * Reads the property now, and gives null if it is not set.
     *
     * @throws IllegalArgumentException if its value does not fit
     */
    public @Nullable T get() {
        String text = System.getProperty(name);
        return text == null ? null : parse(text);
    }

    /** Reads the property as {@link #get} does, with a default. */
    public T orElse(T fallback) {
        T value = get();
        return value == null ? fallback : value;
    }

    /**
     * Converts a text as if it were the property's value.
     *
     * @throws IllegalArgumentException if it does not fit
     */
    public T parse(String text) {
        T value;
        try {
            value = convert(text.strip().toLowerCase(Locale.ROOT), text);
        } catch (NumberFormatException | ArithmeticException e) {
            value = null;
        }
        if (value == null) {
            throw refusal(expected, text);
        }
        return value;
    }

    /** Makes the error for a {@link #text} that its user has found to be wrong. */
    public IllegalArgumentException refusal(String needed, String text) {
        return new IllegalArgumentException(this + " needs " + needed + ", not '" + text + "'");
    }

    /** Gives the JVM option that sets this value, for commands and messages. */
    public String option(T value) {
        return toString().concat("=").concat(String.valueOf(value));
    }

    /** Gives the name as it is typed: {@code -Dname}. */
    @Override
    public String toString() {
        return "-D".concat(name);
    }
}
