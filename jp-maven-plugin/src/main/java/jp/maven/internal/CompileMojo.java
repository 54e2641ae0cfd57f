package jp.maven.internal;

import java.io.File;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles the main sources with jpc. */
@Mojo(
        name = "compile",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class CompileMojo extends JpcMojo {
    @Parameter(property = "maven.main.skip")
    boolean skipMain;

    @Parameter(defaultValue = "${project.compileSourceRoots}")
    List<String> compileSourceRoots;

    @Parameter
    List<String> includes = List.of();

    @Parameter
    List<String> excludes = List.of();

    @Parameter(defaultValue = "${project.compileClasspathElements}", readonly = true)
    List<String> classPath;

    @Parameter(defaultValue = "${project.build.outputDirectory}")
    File outputDirectory;

    @Parameter(defaultValue = "${project.build.directory}/generated-sources/annotations")
    File generatedSourcesDirectory;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skipMain) {
            getLog().info("Not compiling main sources");
            return;
        }
        compile(
                SourceFiles.of(project, compileSourceRoots, generatedSourcesDirectory, includes, excludes),
                classPath,
                outputDirectory.toPath());
        project.addCompileSourceRoot(generatedSourcesDirectory.getPath());
        // Other modules find the classes here if the build stops before there is a jar.
        if (outputDirectory.isDirectory() && project.getArtifact().getFile() == null) {
            project.getArtifact().setFile(outputDirectory);
        }
    }
}
