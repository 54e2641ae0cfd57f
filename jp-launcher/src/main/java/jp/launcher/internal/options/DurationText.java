package jp.launcher.internal.options;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.launcher.internal.LaunchException;

/** Durations as options give them: {@code 500ms}, {@code 1.5s}, {@code 2m}, {@code 1h}, or seconds without a unit. */
public final class DurationText {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]+)?) ?([a-z]*)");
    private static final Map<String, Integer> MILLIS =
            Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "min", 60_000, "h", 3_600_000);

    private DurationText() {}

    static Duration parse(String option, String text) throws LaunchException {
        Matcher form = FORM.matcher(text);
        long millis = form.matches()
                ? (long) Math.ceil(Double.parseDouble(form.group(1)) * MILLIS.getOrDefault(form.group(2), 0))
                : 0;
        if (millis == 0) {
            throw LaunchException.usage(
                    option + " needs a duration above zero, such as 500ms, 30s or 2m, not '" + text + "'.");
        }
        return Duration.ofMillis(millis);
    }

    public static String format(Duration duration) {
        long millis = duration.toMillis();
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }
}
