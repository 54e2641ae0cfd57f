package jp.launcher.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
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

    private final FileChannel file;

    /** Not the channel's own position: on macOS and BSD, all who open {@code /dev/fd/N} share that with the writer. */
    private long offset;

    private final StringBuilder output = new StringBuilder();
    private String unfinished = "";
    private Place place = Place.OUTSIDE;
    private boolean dumped;

    /** A line with only a time, which starts a dump if the next line does. */
    private String time = "";

    VmLog(FileChannel file) {
        this.file = file;
    }

    /** Reads on to the last whole line, or, once the JVM has ended, to the last byte. */
    News read(boolean ended) throws IOException {
        ByteBuffer added = ByteBuffer.allocate(Math.toIntExact(Math.max(0, file.size() - offset)));
        while (added.hasRemaining() && file.read(added, offset + added.position()) > 0) {
            // A read may give less than there is.
        }
        offset += added.position();
        String text = unfinished.concat(new String(added.array(), 0, added.position(), ISO_8859_1));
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
