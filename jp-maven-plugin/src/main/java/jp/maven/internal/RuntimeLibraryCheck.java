package jp.maven.internal;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.plugin.MojoFailureException;

/** The libraries of JavaParty on a class path. jpc would compile with its own, and leave the failure for run time. */
final class RuntimeLibraryCheck {
    private static final String RUNTIME = "jp-runtime";

    private final List<Artifact> libraries;

    RuntimeLibraryCheck(Collection<Artifact> dependencies, List<String> classPath) {
        libraries = dependencies.stream()
                .filter(library -> library.getGroupId().equals("org.javaparty"))
                .filter(library -> library.getArtifactId().equals(RUNTIME)
                        || library.getArtifactId().startsWith("karmi-"))
                .filter(library -> library.getFile() != null
                        && classPath.contains(library.getFile().getPath()))
                .toList();
    }

    /** Class files work with later runtimes, but not with earlier ones. The libraries use each other's internals. */
    void check(String compiler) throws MojoFailureException {
        String runtime = find(RUNTIME)
                .orElseThrow(() -> new MojoFailureException("Classes that jpc compiles need the JavaParty runtime. Add"
                        + " the dependency org.javaparty:jp-runtime:" + compiler
                        + ", in the scope compile or provided."))
                .getBaseVersion();
        if (new ComparableVersion(runtime).compareTo(new ComparableVersion(compiler)) < 0) {
            throw new MojoFailureException("jp-runtime " + runtime + " is older than jp-maven-plugin " + compiler
                    + ", whose classes it may be unable to run. Give both the same version.");
        }
        for (Artifact library : libraries) {
            if (!library.getBaseVersion().equals(runtime)) {
                throw new MojoFailureException(library.getArtifactId() + " " + library.getBaseVersion()
                        + " does not work with jp-runtime " + runtime + ". Give both the same version.");
            }
        }
    }

    private Optional<Artifact> find(String name) {
        return libraries.stream()
                .filter(library -> library.getArtifactId().equals(name))
                .findFirst();
    }
}
