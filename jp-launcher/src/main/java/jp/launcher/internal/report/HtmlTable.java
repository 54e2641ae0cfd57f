package jp.launcher.internal.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Columns of names, then of numbers, and perhaps one of prose. All cells are markup.
 *
 * @param prose that column's heading, or empty
 */
record HtmlTable(String style, List<String> names, List<String> numbers, String prose) {
    private static final int SHOWN = 8;
    private static final int MOST = 200;

    /** Shows the first few, and folds the next away. */
    <T> String ranked(List<T> items, String noun, Function<T, String> row) {
        int shown = Math.min(SHOWN, items.size());
        int listed = Math.min(MOST, items.size());
        String html = of(items.subList(0, shown), row);
        if (listed > shown) {
            String rest = listed < items.size() ? ", of " + Html.count(items.size() - shown) : "";
            html += "<details><summary>" + Html.count(listed - shown, "more " + noun) + rest + "</summary>\n"
                    + of(items.subList(shown, listed), row) + "</details>\n";
        }
        return html;
    }

    private <T> String of(List<T> items, Function<T, String> row) {
        return "<div class=scroll><table class=" + style + "><thead>" + cells("th", names, numbers, prose)
                + "</thead><tbody>\n" + items.stream().map(row).collect(Collectors.joining())
                + "</tbody></table></div>\n";
    }

    String row(List<String> nameCells, List<String> numberCells, String proseCell) {
        return cells("td", nameCells, numberCells, proseCell);
    }

    private String cells(String tag, List<String> nameCells, List<String> numberCells, String proseCell) {
        StringBuilder html = new StringBuilder("<tr>");
        nameCells.forEach(cell -> html.append("<" + tag + " class=name>" + cell + "</" + tag + ">"));
        numberCells.forEach(cell -> html.append("<" + tag + " class=number>" + cell + "</" + tag + ">"));
        if (!prose.isEmpty()) {
            html.append("<" + tag + ">" + proseCell + "</" + tag + ">");
        }
        return html + "</tr>\n";
    }

    static String withBar(String number, long part, long whole) {
        return "<b>" + number + "</b><span class=bar title='" + Html.share(part, whole) + "'><i style='"
                + Html.width(part, whole) + "'></i></span>";
    }
}
