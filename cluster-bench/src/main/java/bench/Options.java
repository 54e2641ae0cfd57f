package bench;

import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * What the command line asks of a suite.
 *
 * @param rounds how many turns each contender gets
 * @param only selects the rows to measure
 */
public record Options(int rounds, Pattern only) {
    static Options parse(List<String> arguments) {
        int rounds = 3;
        Pattern only = Pattern.compile("");
        for (int i = 0; i < arguments.size(); i += 2) {
            String option = arguments.get(i);
            if (!option.equals("--rounds") && !option.equals("--only")) {
                throw new IllegalArgumentException("unknown argument " + option);
            }
            if (i + 1 == arguments.size()) {
                throw new IllegalArgumentException(option + " needs a value");
            }
            String value = arguments.get(i + 1);
            if (option.equals("--only")) {
                only = pattern(value);
            } else if (value.matches("[1-9][0-9]{0,3}")) {
                rounds = Integer.parseInt(value);
            } else {
                throw new IllegalArgumentException("--rounds needs a number from 1 to 9999, not " + value);
            }
        }
        return new Options(rounds, only);
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("--only needs a regular expression: " + e.getDescription(), e);
        }
    }

    /** Whether {@code --only} matches any part of a row's name. */
    public boolean selects(String row) {
        return only.matcher(row).find();
    }
}
