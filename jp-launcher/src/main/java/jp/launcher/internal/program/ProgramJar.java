package jp.launcher.internal.program;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import jp.launcher.internal.LaunchException;
import jp.spi.JobSettings;

/**
 * The jar of {@code -jar}. Nodes have it on their class path, where a JVM follows {@code Class-Path} and {@code
 * Multi-Release} by itself. The entries that only {@code java -jar} reads become options.
 */
public final class ProgramJar {
    private static final String ALL_UNNAMED = "ALL-UNNAMED";

    // The JDKs from which java -jar knows these entries.
    private static final int NATIVE_ACCESS_SINCE = 22;
    private static final int FINAL_FIELD_MUTATION_SINCE = 26;

    private final String path;
    private final Attributes entries;

    public ProgramJar(String path) throws LaunchException {
        this.path = path;
        if (!new File(path).isFile()) {
            throw LaunchException.failure("Could not find the jar " + path);
        }
        try (JarFile jar = new JarFile(path, false)) {
            Manifest manifest = jar.getManifest();
            entries = manifest == null ? new Attributes() : manifest.getMainAttributes();
        } catch (IOException e) {
            throw LaunchException.failure("Could not read the jar " + path + ": " + e.getMessage());
        }
    }

    public String mainClass() throws LaunchException {
        String name = entries.getValue(Attributes.Name.MAIN_CLASS);
        if (name == null || name.isBlank()) {
            throw LaunchException.failure("The manifest of " + path + " names no Main-Class.");
        }
        return name.strip().replace('/', '.');
    }

    /** Takes the user's own options, and the nodes' feature version of Java. */
    public List<String> jvmOptions(List<String> given, int jdk) throws LaunchException {
        List<String> options = new ArrayList<>();
        boolean moreModules = String.join(" ", given).contains("--add-modules");
        addPackages(options, "Add-Exports", "--add-exports=", moreModules);
        addPackages(options, "Add-Opens", "--add-opens=", moreModules);
        if (jdk >= NATIVE_ACCESS_SINCE) {
            addPermission(options, "Enable-Native-Access", "--enable-native-access=");
        }
        if (jdk >= FINAL_FIELD_MUTATION_SINCE) {
            addPermission(options, "Enable-Final-Field-Mutation", "--enable-final-field-mutation=");
        }
        if (entries.getValue(JobSettings.LAUNCHER_AGENT_ENTRY) != null) {
            options.add(JobSettings.LAUNCHER_AGENT.option(path));
        }
        return options;
    }

    /** A manifest may name packages that this JDK lacks, whereas such an option makes each node print a warning. */
    private void addPackages(List<String> options, String entry, String option, boolean moreModules) {
        String value = entries.getValue(entry);
        for (String word : value == null ? new String[0] : value.split(" ", -1)) {
            String[] names = word.strip().split("/", -1);
            if (names.length == 2) {
                Optional<Module> module = ModuleLayer.boot().findModule(names[0]);
                if (module.isPresent() ? module.get().getPackages().contains(names[1]) : moreModules) {
                    options.add(option + word.strip() + "=" + ALL_UNNAMED);
                }
            }
        }
    }

    private void addPermission(List<String> options, String entry, String option) throws LaunchException {
        String value = entries.getValue(entry);
        if (value == null) {
            return;
        }
        if (!value.equals(ALL_UNNAMED)) {
            throw LaunchException.failure(
                    "In the manifest of " + path + ", " + entry + " must be " + ALL_UNNAMED + ", not '" + value + "'.");
        }
        options.add(option + ALL_UNNAMED);
    }
}
