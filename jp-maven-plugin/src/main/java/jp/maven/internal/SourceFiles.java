package jp.maven.internal;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;
import org.jspecify.annotations.Nullable;

/** The source files of one execution. Those in {@code generated}, where annotation processors write, are outputs. */
record SourceFiles(List<Path> roots, Path generated, List<String> includes, List<String> excludes) {
    static SourceFiles of(
            MavenProject project, List<String> roots, File generated, List<String> includes, List<String> excludes) {
        List<Path> folders = roots.stream()
                .map(project.getBasedir().toPath()::resolve)
                .filter(root -> Files.isDirectory(root) && !root.equals(generated.toPath()))
                .toList();
        return new SourceFiles(folders, generated.toPath(), includes, excludes);
    }

    List<Path> selected() {
        return scan(includes, excludes);
    }

    /** javac also reads an excluded file, if another needs it. */
    List<Path> all() {
        return scan(List.of(), List.of());
    }

    @Nullable
    Path moduleDeclaration() {
        return roots.stream()
                .map(root -> root.resolve("module-info.java"))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(null);
    }

    private List<Path> scan(List<String> wanted, List<String> unwanted) {
        return roots.stream()
                .flatMap(root -> {
                    DirectoryScanner scanner = new DirectoryScanner();
                    scanner.setBasedir(root.toFile());
                    scanner.setIncludes(wanted.isEmpty() ? null : wanted.toArray(String[]::new));
                    scanner.setExcludes(unwanted.toArray(String[]::new));
                    scanner.addDefaultExcludes();
                    scanner.scan();
                    return Arrays.stream(scanner.getIncludedFiles()).map(root::resolve);
                })
                .filter(file -> file.toString().endsWith(".java") && !file.startsWith(generated))
                .distinct()
                .sorted()
                .toList();
    }
}
