package bench;

import java.util.List;

/** A table of targets, each marked met or missed. */
public final class Targets {
    private final Table table;

    public Targets(String title) {
        table = new Table(title, List.of("What", "Measured", "Target", "Verdict"));
    }

    public void atMost(String what, double measured, double limit) {
        add(what, measured, "at most", limit, measured <= limit);
    }

    public void atLeast(String what, double measured, double limit) {
        add(what, measured, "at least", limit, measured >= limit);
    }

    private void add(String what, double measured, String relation, double limit, boolean met) {
        table.add(List.of(
                what, Samples.figure(measured), relation + " " + Samples.figure(limit), met ? "met" : "MISSED"));
    }

    public void print() {
        table.print();
    }
}
