package jp.launcher.internal.report;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;

/** One quantity between all pairs of nodes. In a large job a cell is the sum over two ranges of nodes, so that it stays visible. */
final class HeatMap {
    private static final int MOST_CELLS = 50;
    private static final int MOST_WITH_NUMBERS = 8;
    private static final int MOST_LABELS = 10;

    /** The style sheet has a colour for each. */
    private static final int LEVELS = 7;

    private final int nodeCount;
    private final int nodesInCell;
    private final long[][] cells;

    HeatMap(int nodeCount) {
        this.nodeCount = nodeCount;
        nodesInCell = (nodeCount + MOST_CELLS - 1) / MOST_CELLS;
        int side = (nodeCount + nodesInCell - 1) / nodesInCell;
        cells = new long[side][side];
    }

    void add(int from, int to, long amount) {
        cells[from / nodesInCell][to / nodesInCell] += amount;
    }

    String figure(String title, String rows, String columns, LongFunction<String> brief, LongFunction<String> full) {
        LongSummaryStatistics range = Arrays.stream(cells)
                .flatMapToLong(Arrays::stream)
                .filter(amount -> amount > 0)
                .summaryStatistics();
        boolean numbered = cells.length <= MOST_WITH_NUMBERS;
        StringBuilder html = new StringBuilder("<figure><figcaption><h3>" + title + "</h3>");
        html.append("Rows: " + rows + ". Columns: " + columns + ".");
        html.append(nodesInCell > 1 ? " Each has " + nodesInCell + " nodes." : "");
        html.append("</figcaption>\n<div class='map" + (numbered ? " few" : "") + "' style='--side:" + cells.length);
        html.append("'><b></b>");
        for (int column = 0; column < cells.length; column++) {
            html.append("<b class=top>" + label(column) + "</b>");
        }
        for (int row = 0; row < cells.length; row++) {
            html.append("\n<b>" + label(row) + "</b>");
            for (int column = 0; column < cells.length; column++) {
                long amount = cells[row][column];
                if (amount == 0) {
                    html.append(row == column && nodesInCell == 1 ? "<i class=self></i>" : "<i></i>");
                } else {
                    html.append("<i class=h" + level(amount, range) + " title='" + name(row) + " to " + name(column));
                    html.append(": " + full.apply(amount) + "'>" + (numbered ? brief.apply(amount) : "") + "</i>");
                }
            }
        }
        return html + "</div>\n" + legend(range, brief) + "</figure>\n";
    }

    private static String legend(LongSummaryStatistics range, LongFunction<String> brief) {
        if (range.getCount() == 0 || range.getMin() == range.getMax()) {
            return "";
        }
        StringBuilder html = new StringBuilder("<p class=legend><span>" + brief.apply(floorOf(range)) + "</span>");
        for (int level = 1; level <= LEVELS; level++) {
            html.append("<i class=h" + level + "></i>");
        }
        return html + "<span>" + brief.apply(range.getMax()) + ", logarithmic</span></p>";
    }

    /** The scale spans a factor of ten at least, so that even traffic looks even. */
    private static long floorOf(LongSummaryStatistics range) {
        return Math.max(1, Math.min(range.getMin(), range.getMax() / 10));
    }

    private static int level(long amount, LongSummaryStatistics range) {
        if (amount == range.getMax()) {
            return LEVELS;
        }
        double floor = (double) floorOf(range);
        return Math.min(LEVELS, 1 + (int) (LEVELS * Math.log(amount / floor) / Math.log(range.getMax() / floor)));
    }

    private String label(int index) {
        int step = cells.length <= 16 ? 1 : (cells.length + MOST_LABELS - 1) / MOST_LABELS;
        return index % step == 0 ? Integer.toString(index * nodesInCell) : "";
    }

    private String name(int index) {
        int first = index * nodesInCell;
        int last = Math.min(nodeCount, first + nodesInCell) - 1;
        return first == last ? "node " + first : "nodes " + first + "-" + last;
    }
}
