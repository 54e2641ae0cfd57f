package jp.launcher.internal.program;

import java.io.File;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The module path among a program's JVM options. It has no entries if there is none. */
public record ModulePath(List<String> entries) {
    public static final String OPTION = "--module-path=";
    public static final String ROOTS_OPTION = "--add-modules=";

    /** As in a JVM, the last option counts. */
    public static ModulePath in(List<String> jvmOptions) {
        List<String> entries = List.of();
        for (String option : jvmOptions) {
            if (option.startsWith(OPTION)) {
                entries = List.of(option.substring(OPTION.length()).split(File.pathSeparator, -1));
            }
        }
        return new ModulePath(entries);
    }

    /**
     * Options that follow the program's, and make the libraries modules that it can require. As on the class path, they come
     * before any copy that the program brings.
     */
    public List<String> withLibraries(String libraries) {
        return entries.isEmpty()
                ? List.of()
                : List.of(
                        OPTION + libraries + File.pathSeparator + String.join(File.pathSeparator, entries),
                        ROOTS_OPTION + "jp.runtime");
    }

    /** Each module's jar or folder. */
    public List<String> locations() {
        List<String> locations = new ArrayList<>();
        if (!entries.isEmpty()) {
            for (ModuleReference module : finder().findAll()) {
                locations.add(Path.of(module.location().orElseThrow()).toString());
            }
        }
        return locations;
    }

    /**
     * The class that {@code java -m} would run.
     *
     * @param target {@code MODULE} or {@code MODULE/CLASS}
     * @throws FindException with a message for the user
     */
    public String mainClassOf(String target) {
        String[] names = target.split("/", 2);
        ModuleDescriptor module = ModuleFinder.compose(ModuleFinder.ofSystem(), finder())
                .find(names[0])
                .orElseThrow(
                        () -> new FindException("Could not find the module " + names[0] + ". Check its name and -p."))
                .descriptor();
        String name = names.length > 1
                ? names[1].replace('/', '.')
                : module.mainClass()
                        .orElseThrow(() -> new FindException("The module " + names[0]
                                + " names no main class. Write -m " + names[0] + "/MAIN_CLASS."));
        if (!module.packages().contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))) {
            throw new FindException("Could not find the main class " + name + " in the module " + names[0] + ".");
        }
        return name;
    }

    private ModuleFinder finder() {
        return ModuleFinder.of(entries.stream().map(Path::of).toArray(Path[]::new));
    }
}
