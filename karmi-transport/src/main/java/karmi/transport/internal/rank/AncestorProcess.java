package karmi.transport.internal.rank;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.transport.spi.host.ProcFiles;
import org.jspecify.annotations.Nullable;

/**
 * A process from which this one descends, as Linux shows it. What cannot be read is empty.
 *
 * @param name that of its program, without the number that a Flux broker adds
 */
public record AncestorProcess(String pid, String name) {
    /** The parent comes first. */
    public static List<AncestorProcess> all() {
        List<AncestorProcess> ancestors = new ArrayList<>();
        for (String pid = parentOf("self"); !pid.isEmpty() && !pid.equals("0"); pid = parentOf(pid)) {
            ancestors.add(new AncestorProcess(
                    pid, ProcFiles.firstLine(fileOf(pid, "comm"), "").replaceFirst("-[0-9]+$", "")));
        }
        return ancestors;
    }

    static @Nullable AncestorProcess nearest(String name) {
        for (AncestorProcess ancestor : all()) {
            if (ancestor.name.equals(name)) {
                return ancestor;
            }
        }
        return null;
    }

    static String parentOf(String pid) {
        return ProcFiles.firstLine(fileOf(pid, "status"), "PPid:");
    }

    /** As it was when the process began. */
    public Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>();
        for (String entry : words("environ")) {
            int sign = entry.indexOf('=');
            if (sign > 0) {
                variables.put(entry.substring(0, sign), entry.substring(sign + 1));
            }
        }
        return variables;
    }

    /** The word after this one on its command line. */
    String valueOf(String option) {
        List<String> words = words("cmdline");
        int index = words.indexOf(option);
        return index < 0 || index + 1 == words.size() ? "" : words.get(index + 1);
    }

    private List<String> words(String file) {
        try (InputStream in = new FileInputStream(fileOf(pid, file))) {
            return List.of(new String(in.readAllBytes(), ISO_8859_1).split("\0", -1));
        } catch (IOException e) {
            return List.of();
        }
    }

    private static String fileOf(String pid, String name) {
        return String.join("/", "/proc", pid, name);
    }
}
