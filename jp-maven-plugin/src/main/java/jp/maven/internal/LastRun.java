package jp.maven.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.plugin.MojoFailureException;

/** What an execution last read and wrote. Its folders also hold the files of other plugins, which must stay. */
final class LastRun {
    interface Compilation {
        void run() throws IOException, MojoFailureException;
    }

    private static final String INPUTS = "inputs";

    private final Path file;
    private final List<Path> folders;

    /** The fingerprint of the inputs, if the run succeeded, and the stamp of each output. */
    private final Properties notes = new Properties();

    LastRun(Path file, List<Path> folders) throws IOException {
        this.file = file;
        this.folders = folders;
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                notes.load(in);
            }
        }
    }

    /** Also false if something else has changed an output, as an IDE's own compiler does. */
    boolean isCurrent(String inputs) throws IOException {
        Map<String, String> now = contents();
        now.put(INPUTS, inputs);
        return notes.containsKey(INPUTS)
                && notes.stringPropertyNames().stream()
                        .allMatch(key -> notes.getProperty(key).equals(now.get(key)));
    }

    void removeOutputs() throws IOException {
        Files.deleteIfExists(file);
        for (Map.Entry<String, String> output : contents().entrySet()) {
            String path = output.getKey();
            String stamp = notes.getProperty(path);
            // A processor's file that has changed since is a resource of the same name, which was just copied.
            if (stamp != null
                    && (path.endsWith(".class") || path.endsWith(".java") || stamp.equals(output.getValue()))) {
                Files.delete(home().resolve(path).normalize());
            }
        }
        notes.clear();
    }

    /** Notes the outputs even of a compilation that fails, since processors have written theirs by then. */
    void replace(String inputs, Compilation compilation) throws IOException, MojoFailureException {
        removeOutputs();
        Files.createDirectories(home());
        Map<String, String> before = contents();
        try {
            compilation.run();
            notes.setProperty(INPUTS, inputs);
        } finally {
            contents().forEach((path, stamp) -> {
                if (!stamp.equals(before.get(path))) {
                    notes.setProperty(path, stamp);
                }
            });
            try (OutputStream out = Files.newOutputStream(file)) {
                notes.store(out, null);
            }
        }
    }

    /** By relative path, so that the notes still hold when the project is moved or copied. */
    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new HashMap<>();
        for (Path folder : folders) {
            InputFingerprint.stamps(folder)
                    .forEach((path, stamp) ->
                            contents.put(home().relativize(Path.of(path)).toString(), stamp));
        }
        return contents;
    }

    private Path home() {
        return Objects.requireNonNull(file.getParent());
    }
}
