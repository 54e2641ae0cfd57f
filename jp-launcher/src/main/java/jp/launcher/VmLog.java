package jp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/**
 * Follows the file of one JVM's {@code -XX:+LogVMOutput}, and parts the thread dumps in it from whatever else the JVM
 * says. The file is XML, with the JVM's output as the text of {@code <tty>}. Bytes pass through unchanged.
 */
final class VmLog {
    /** What has been added to the file. */
    record News(String output, boolean dumped) {}

    private enum Place {
        OUTSIDE,
        OUTPUT,
        /** Figures that the JVM writes only because there is a log. */
        STATISTICS,
        THREADS,
        /** The last paragraph of a thread dump. */
        HEAP
    }

    private static final Pattern TAG = Pattern.compile("<[^>]*>");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d");

    private final InputStream file;
    private final StringBuilder output = new StringBuilder();
    private String unfinished = "";
    private Place place = Place.OUTSIDE;
    private boolean dumped;

    /** A line with only a time, which starts a dump if the next line does. */
    private String time = "";

    VmLog(InputStream file) {
        this.file = file;
    }

    /** Reads on to the last whole line, or, once the JVM has ended, to the last byte. */
    News read(boolean ended) throws IOException {
        String text = unfinished;
        for (int count = file.available(); count > 0; count = ended ? file.available() : 0) {
            text = text.concat(new String(file.readNBytes(count), ISO_8859_1));
        }
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            take(text.substring(start, end));
            start = end + 1;
        }
        unfinished = text.substring(start);
        if (ended && !unfinished.isEmpty() && unfinished.indexOf('<') < 0) {
            take(unfinished);
        }
        News news = new News(output.toString(), dumped);
        output.setLength(0);
        dumped = false;
        return news;
    }

    private void take(String line) {
        String text = line.indexOf('<') < 0 ? line : TAG.matcher(line).replaceAll("");
        if (!text.isEmpty() || line.isEmpty()) {
            takeText(text);
        }
        if (line.contains("<tty>") || line.contains("</statistics>")) {
            place = Place.OUTPUT;
        } else if (line.contains("<statistics")) {
            place = Place.STATISTICS;
        } else if (line.contains("</tty>")) {
            place = Place.OUTSIDE;
        }
    }

    private void takeText(String text) {
        if (place == Place.THREADS && text.equals("Heap")) {
            place = Place.HEAP;
        } else if (place == Place.HEAP && text.isEmpty()) {
            place = Place.OUTPUT;
        } else if (place != Place.OUTSIDE && text.startsWith("Full thread dump ")) {
            place = Place.THREADS;
            dumped = true;
            time = "";
        } else if (place == Place.OUTPUT) {
            output.append(time);
            time = TIME.matcher(text).matches() ? text.concat("\n") : "";
            if (time.isEmpty()) {
                output.append(unescape(text)).append('\n');
            }
        }
    }

    private static String unescape(String text) {
        return text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&apos;", "'")
                .replace("&amp;", "&");
    }
}
