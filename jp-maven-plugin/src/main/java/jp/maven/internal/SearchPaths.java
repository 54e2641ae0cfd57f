package jp.maven.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.languages.java.jpms.LocationManager;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsRequest;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsResult;

/** The options that tell jpc where an execution's libraries are. */
final class SearchPaths {
    private SearchPaths() {}

    /** For a named module, splits the libraries between the two paths with the library that maven-compiler-plugin uses. */
    static List<String> options(List<Path> libraries, SourceFiles sources, Path classes, Jdk jdk, MavenProject project)
            throws IOException {
        Path declaration = sources.moduleDeclaration();
        if (declaration == null) {
            return List.of("-cp", join(libraries));
        }
        ResolvePathsRequest<Path> request = ResolvePathsRequest.ofPaths(
                        libraries.stream().filter(path -> !path.equals(classes)).toList())
                .setMainModuleDescriptor(declaration)
                .setIncludeStatic(true);
        if (!jdk.equals(Jdk.MAVENS)) {
            request.setJdkHome(jdk.home());
        }
        ResolvePathsResult<Path> split = new LocationManager().resolvePaths(request);

        List<Path> classPath = new ArrayList<>(List.of(classes));
        classPath.addAll(split.getClasspathElements());
        List<String> options =
                new ArrayList<>(List.of("--module-version", project.getVersion(), "-cp", join(classPath)));
        if (!split.getModulepathElements().isEmpty()) {
            options.addAll(
                    List.of("--module-path", join(split.getModulepathElements().keySet())));
        }
        // Tests may declare the main module again. Surefire then expects the main classes that they use among their
        // own.
        String name = split.getMainModuleDescriptor().name();
        if (split.getPathElements().values().stream()
                .anyMatch(module -> module != null && module.name().equals(name))) {
            String mainSources = String.join(File.pathSeparator, project.getCompileSourceRoots());
            options.addAll(List.of("--patch-module", name + "=" + mainSources));
        }
        return options;
    }

    static String join(Collection<Path> path) {
        return path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
