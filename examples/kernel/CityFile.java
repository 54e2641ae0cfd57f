package kernel;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads cities from a TSPLIB file, lines of x and y, or a table with those columns. What it cannot be sure of is a usage error. */
final class CityFile {
    private static final Pattern KEYWORD = Pattern.compile("([A-Z_]+)\\s*:\\s*(.*)");
    private static final Pattern SEPARATOR = Pattern.compile("[\\h,;|\"]+");

    /** A comma, semicolon or tab that is not within quotes. */
    private static final Pattern CELL_END = Pattern.compile("[,;\\t](?=([^\"]*\"[^\"]*\")*[^\"]*$)");

    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?");

    /** Far below where a sum of distances would overflow. */
    private static final double LARGEST = 1e12;

    private final Path file;
    private final Map<String, String> keywords = new HashMap<>();
    private final List<Cities.Point> points = new ArrayList<>();
    private List<String> columns = List.of();
    private boolean tsplib;

    CityFile(Path file) {
        this.file = file;
    }

    Cities read() {
        try (BufferedReader in = TextFile.open(file, StandardCharsets.UTF_8)) {
            int number = 1;
            for (String line; (line = in.readLine()) != null && !line.strip().equalsIgnoreCase("EOF"); number++) {
                if (line.startsWith("\uFFFD")) throw Command.refuse(file + ": it is not in UTF-8");
                // Without the space it may be a spreadsheet's #N/A.
                take(line.replaceFirst("#(\\s.*)?$", "").strip(), file + ":" + number + ": ");
            }
        } catch (IOException e) {
            throw Command.refuse(file + ": " + TextFile.cause(e));
        }
        if (points.size() < Cities.FEWEST || points.size() > Cities.MOST) {
            throw Command.refuse(file + ": found " + points.size() + " cities, but the search takes " + Cities.FEWEST
                    + " to " + Cities.MOST + ", each on a line as x and y");
        }
        expect("DIMENSION", Integer.toString(points.size()), "the number of cities in the file");
        return new Cities(points, tsplib ? 0 : decimals());
    }

    private void take(String line, String where) {
        String upper = line.toUpperCase(Locale.ROOT);
        Matcher keyword = KEYWORD.matcher(upper);
        List<String> fields = SEPARATOR.splitAsStream(line).filter(field -> !field.isEmpty()).toList();
        if (upper.matches("[A-Z_]+_SECTION\\s*:?")) {
            expect("TYPE", "TSP", "the only one supported");
            expect("EDGE_WEIGHT_TYPE", "EUC_2D", "the only one supported");
            if (!upper.startsWith("NODE_COORD_SECTION")) throw Command.refuse(where + line + " is not supported");
            tsplib = true;
        } else if (points.isEmpty() && keyword.matches()) {
            keywords.put(keyword.group(1), keyword.group(2));
        } else if (points.isEmpty() && !tsplib && cells(upper).containsAll(List.of("X", "Y"))) {
            columns = cells(upper);
        } else if (columns.size() > 2 && !fields.isEmpty()) {
            List<String> cells = cells(line);
            if (cells.size() != columns.size()) {
                throw Command.refuse(where + "expected " + columns.size() + " columns, but found: " + line);
            }
            add(List.of(cells.get(columns.indexOf("X")), cells.get(columns.indexOf("Y"))), line, where);
        } else if (tsplib && !fields.isEmpty()) {
            if (!fields.get(0).matches("0*" + (points.size() + 1))) {
                throw Command.refuse(where + "expected city " + (points.size() + 1) + ", but found: " + line);
            }
            add(fields.subList(1, fields.size()), line, where);
        } else if (!fields.isEmpty() && !(points.isEmpty() && isHeading(fields))) {
            add(fields, line, where);
        }
    }

    private static List<String> cells(String line) {
        return Stream.of(CELL_END.split(line, -1)).map(cell -> cell.replace("\"", "").strip()).toList();
    }

    private void add(List<String> fields, String line, String where) {
        if (fields.size() != 2 || !fields.stream().allMatch(NUMBER.asMatchPredicate())) {
            throw Command.refuse(where + "expected x and y, with a point before any decimals, but found: " + line);
        }
        double x = Double.parseDouble(fields.get(0)), y = Double.parseDouble(fields.get(1));
        if (Math.abs(x) > LARGEST || Math.abs(y) > LARGEST) {
            throw Command.refuse(where + "a coordinate is beyond " + LARGEST + ": " + line);
        }
        points.add(new Cities.Point(x, y));
    }

    /** A title or the columns' names. A line that ends like a city is taken for one, so that a mistyped one is not lost. */
    private static boolean isHeading(List<String> fields) {
        return Character.isLetter(fields.get(0).charAt(0))
                && (fields.size() > 3 || !NUMBER.matcher(fields.get(fields.size() - 1)).matches());
    }

    private void expect(String keyword, String value, String because) {
        if (!keywords.getOrDefault(keyword, value).equals(value)) {
            throw Command.refuse(file + ": " + keyword + " is " + keywords.get(keyword) + ", not " + value + ", " + because);
        }
    }

    /** TSPLIB rounds distances to whole numbers. Other maps may have any scale, and get seven digits of their width. */
    private int decimals() {
        Cities.Point first = points.get(0);
        double width = points.stream().mapToDouble(p -> Math.hypot(p.x() - first.x(), p.y() - first.y())).max().orElseThrow();
        return Math.min(100, 6 - (int) Math.floor(Math.log10(width + Double.MIN_VALUE)));
    }
}
