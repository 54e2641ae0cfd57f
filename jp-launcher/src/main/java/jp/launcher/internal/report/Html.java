package jp.launcher.internal.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Text and numbers as markup. */
final class Html {
    private static final MathContext DIGITS = new MathContext(3);

    private Html() {}

    /** Safe in an element, and in a quoted attribute. Characters that would hide or reorder their neighbours are spelled out. */
    static String text(String plain) {
        StringBuilder html = new StringBuilder();
        plain.codePoints().forEach(point -> {
            int type = Character.getType(point);
            if ("<>&\"'".indexOf(point) >= 0) {
                html.append("&#").append(point).append(';');
            } else if (type == Character.CONTROL || type == Character.FORMAT || type == Character.SURROGATE) {
                html.append(String.format("\\u%04X", point));
            } else {
                html.appendCodePoint(point);
            }
        });
        return html.toString();
    }

    static String code(String plain) {
        return "<code>" + text(plain) + "</code>";
    }

    /** As the source would name it, without its package. */
    static String simpleName(String binaryName) {
        return binaryName.substring(binaryName.lastIndexOf('.') + 1).replace('$', '.');
    }

    /** Exact as long as it fits a column. */
    static String count(long number) {
        return number < 100_000_000 ? String.format(Locale.ROOT, "%,d", number) : brief(number);
    }

    static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String brief(long number) {
        return scaled(number, "", "k", "M", "G", "T");
    }

    static String bytes(long number) {
        return scaled(number, " B", " kB", " MB", " GB", " TB");
    }

    static String time(long nanos) {
        if (nanos >= 3600 * 1_000_000_000L) {
            return String.format(Locale.ROOT, "%,.1f h", nanos / 3600e9);
        }
        return scaled(nanos, " ns", " \u00b5s", " ms", " s");
    }

    private static String scaled(long number, String... units) {
        BigDecimal value = new BigDecimal(number).round(DIGITS);
        int unit = 0;
        for (; unit < units.length - 1 && value.doubleValue() >= 1000; unit++) {
            value = value.movePointLeft(3);
        }
        return value.stripTrailingZeros().toPlainString() + units[unit];
    }

    /** Only all is 100%, and only none is 0%. */
    static String share(long part, long whole) {
        if (whole == 0) {
            return "&ndash;";
        }
        if (part == 0 || part == whole) {
            return part == 0 ? "0%" : "100%";
        }
        double percent = 100.0 * part / whole;
        return percent < 0.1
                ? "&lt;0.1%"
                : percent > 99.9 ? "&gt;99.9%" : String.format(Locale.ROOT, "%.1f%%", percent);
    }

    /** A CSS width. */
    static String width(long part, long whole) {
        return String.format(Locale.ROOT, "width:%.2f%%", whole == 0 ? 0 : 100.0 * part / whole);
    }
}
