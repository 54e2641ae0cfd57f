package bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The figures that the turns of one contender gave. */
public final class Samples {
    private final List<Double> sorted = new ArrayList<>();

    public void add(double value) {
        sorted.add(value);
        Collections.sort(sorted);
    }

    public double median() {
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The median and the range, each divided by the unit: {@code 12.3 (11.9-14)}. */
    public String format(double unit) {
        String median = figure(median() / unit);
        if (sorted.size() == 1) {
            return median;
        }
        return median + " (" + figure(sorted.get(0) / unit) + "-" + figure(sorted.get(sorted.size() - 1) / unit) + ")";
    }

    /** Three significant digits, without an exponent. */
    public static String figure(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
