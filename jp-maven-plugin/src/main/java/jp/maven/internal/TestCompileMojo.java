package jp.maven.internal;

import java.io.File;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Compiles the test sources with jpc. */
@Mojo(
        name = "testCompile",
        defaultPhase = LifecyclePhase.TEST_COMPILE,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class TestCompileMojo extends JpcMojo {
    @Parameter(property = "maven.test.skip")
    boolean skip;

    @Parameter(property = "maven.compiler.testRelease")
    @Nullable
    String testRelease;

    @Parameter(property = "maven.compiler.testSource")
    @Nullable
    String testSource;

    @Parameter(property = "maven.compiler.testTarget")
    @Nullable
    String testTarget;

    @Parameter(defaultValue = "${project.testCompileSourceRoots}")
    List<String> compileSourceRoots;

    @Parameter
    List<String> testIncludes = List.of();

    @Parameter
    List<String> testExcludes = List.of();

    @Parameter(defaultValue = "${project.testClasspathElements}", readonly = true)
    List<String> classPath;

    @Parameter(defaultValue = "${project.build.testOutputDirectory}")
    File outputDirectory;

    @Parameter(defaultValue = "${project.build.directory}/generated-test-sources/test-annotations")
    File generatedTestSourcesDirectory;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Not compiling test sources");
            return;
        }
        release = isSet(testRelease) ? testRelease : release;
        source = isSet(testSource) ? testSource : source;
        target = isSet(testTarget) ? testTarget : target;
        compile(
                SourceFiles.of(project, compileSourceRoots, generatedTestSourcesDirectory, testIncludes, testExcludes),
                classPath,
                outputDirectory.toPath());
        project.addTestCompileSourceRoot(generatedTestSourcesDirectory.getPath());
    }
}
