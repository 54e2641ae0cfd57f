package jp.compiler.internal.driver;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Compiles for {@code javaparty FILE.java}, by the rules of {@code java FILE.java}. All that it writes is one jar, whose
 * manifest names the main class.
 */
final class SourceLaunch {
    /** Not for users. It comes first, and the jar's path follows. */
    static final String OPTION = "--launch";

    private final Compilation compilation;
    private final StandardJavaFileManager files;
    private final CompilerOptions options;
    private final Path file;
    private final ScannedSource source;
    private final Map<String, byte[]> classes = new TreeMap<>();

    SourceLaunch(Compilation compilation, StandardJavaFileManager files, CompilerOptions options) {
        this.compilation = compilation;
        this.files = files;
        this.options = options;
        file = options.files.get(0);
        source = compilation.fileManager.sourceOf(
                files.getJavaFileObjects(file).iterator().next());
    }

    /** Returns whether the program is free of errors. */
    boolean compileInto(Path jar, PrintWriter out) throws IOException {
        source.launched = true;
        compilation.fileManager.kept = classes;
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(sourceRoot()));
        options.javac.addAll(List.of("-g", "-Xprefer:source", "-implicit:class"));
        // No processor on the class path runs unasked.
        options.findsProcessors = false;
        if (!compilation.run(out)) {
            return false;
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass().replace('/', '.'));
        try (JarOutputStream entries =
                new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest)) {
            for (Map.Entry<String, byte[]> type : classes.entrySet()) {
                entries.putNextEntry(new JarEntry(type.getKey() + ".class"));
                entries.write(type.getValue());
            }
        }
        return true;
    }

    private String packageFolder() {
        return source.outline().packageName().replace('.', '/');
    }

    /** The folder that the file's package starts in, or the file's own if its path does not end in the package. */
    private Path sourceRoot() throws IOException {
        Path root = Objects.requireNonNull(file.toAbsolutePath().getParent()).normalize();
        if (!Files.isDirectory(root)
                || !Files.isSameFile(root, file.toAbsolutePath().getParent())) {
            // Its path has ".." after a symbolic link.
            root = Objects.requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
        }
        if (!packageFolder().isEmpty() && root.endsWith(packageFolder())) {
            root = root.resolve("../".repeat(Path.of(packageFolder()).getNameCount()))
                    .normalize();
        }
        // Messages then name the other files as the user would.
        Path here = Path.of("").toAbsolutePath();
        return file.isAbsolute() ? root : root.equals(here) ? Path.of(".") : here.relativize(root);
    }

    /** The first class if it declares {@code main}, else the one named like the file, else the first after all. */
    private String mainClass() {
        String prefix = packageFolder().isEmpty() ? "" : packageFolder() + "/";
        String first = prefix + source.outline().firstClass();
        String namesake = prefix + String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
        if (!declaresMain(first) && classes.containsKey(namesake)) {
            return namesake;
        }
        if (!classes.containsKey(first)) {
            throw new UsageError(file + " declares no class");
        }
        return first;
    }

    private boolean declaresMain(String name) {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return false;
        }
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
        return type.methods.stream()
                .anyMatch(method -> method.name.equals("main")
                        && (method.desc.equals("([Ljava/lang/String;)V") || method.desc.equals("()V")));
    }
}
