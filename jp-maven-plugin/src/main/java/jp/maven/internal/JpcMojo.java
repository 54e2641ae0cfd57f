package jp.maven.internal;

import static jp.maven.internal.SearchPaths.join;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;

/** Compiles all sources of one execution, unless nothing has changed. Maven fills the fields. */
@SuppressWarnings("NullAway.Init")
abstract class JpcMojo extends SettingsMojo {
    @Parameter
    List<Dependency> annotationProcessorPaths = List.of();

    @Parameter
    Map<String, String> jdkToolchain = Map.of();

    @Parameter(property = "maven.compiler.fork")
    boolean fork;

    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    MojoExecution execution;

    @Parameter(defaultValue = "${plugin}", readonly = true)
    PluginDescriptor plugin;

    @Inject
    RepositorySystem repositories;

    @Inject
    ToolchainManager toolchains;

    final void compile(SourceFiles sources, List<String> classPath, Path classes)
            throws MojoExecutionException, MojoFailureException {
        Path notes = Path.of(
                project.getBuild().getDirectory(), "jpc", execution.getGoal() + "-" + execution.getExecutionId());
        try {
            LastRun last = new LastRun(notes, List.of(classes, sources.generated()));
            List<Path> files = sources.selected();
            if (files.isEmpty()) {
                last.removeOutputs();
                getLog().info("No sources to compile");
                return;
            }
            warnOfIgnoredSettings();
            new RuntimeLibraryCheck(project.getArtifacts(), classPath).check(plugin.getVersion());
            List<Path> path = classPath.stream().map(Path::of).toList();
            List<Path> processors = new ProcessorPath(repositories, session.getRepositorySession(), project)
                    .resolve(annotationProcessorPaths);

            Jdk jdk = Jdk.select(toolchains, session, jdkToolchain);
            List<String> arguments = new ArrayList<>(List.of("-d", classes.toString()));
            arguments.addAll(SearchPaths.options(path, sources, classes, jdk, project));
            arguments.addAll(List.of("-s", sources.generated().toString(), "-sourcepath", join(sources.roots())));
            if (!processors.isEmpty()) {
                arguments.addAll(List.of("-processorpath", join(processors)));
            }
            arguments.addAll(options());
            files.forEach(file -> arguments.add(file.toString()));

            List<Path> binaries = new ArrayList<>(path);
            binaries.add(jdk.image());
            binaries.addAll(processors);
            binaries.addAll(compilerPath());
            binaries.removeIf(classes::equals);
            String inputs = InputFingerprint.of(arguments, sources.all(), binaries);
            if (last.isCurrent(inputs)) {
                getLog().info("Nothing to compile: all classes are up to date");
                return;
            }
            getLog().info("Compiling " + files.size() + " source file" + (files.size() == 1 ? "" : "s")
                    + " with jpc to " + classes + (jdk.equals(Jdk.MAVENS) ? "" : ", on the JDK " + jdk.home()));
            Files.createDirectories(classes);
            Files.createDirectories(sources.generated());
            last.replace(inputs, () -> report(jpc(jdk, arguments, notes)));
        } catch (IOException | UncheckedIOException e) {
            throw new MojoExecutionException("Cannot read or write a file: " + e, e);
        }
    }

    private List<Path> compilerPath() {
        return plugin.getArtifacts().stream().map(jar -> jar.getFile().toPath()).toList();
    }

    private JpcRun jpc(Jdk jdk, List<String> arguments, Path notes) throws IOException {
        getLog().debug("jpc " + String.join(" ", arguments));
        return fork || !jdk.equals(Jdk.MAVENS) || arguments.stream().anyMatch(JpcRun::isJvmOption)
                ? JpcRun.forked(jdk, join(compilerPath()), arguments, notes)
                : JpcRun.inThisJvm(arguments);
    }

    private void report(JpcRun run) throws MojoFailureException {
        run.out().lines().forEach(getLog()::info);
        if (run.status() != 0) {
            throw new MojoFailureException("Compilation failure" + System.lineSeparator() + run.err());
        }
        for (String line : run.err().lines().toList()) {
            if (line.startsWith("Note: ")) {
                getLog().info(line);
            } else {
                getLog().warn(line);
            }
        }
    }

    /** Maven 3.8 drops them without a word. */
    private void warnOfIgnoredSettings() {
        PluginExecution declared = execution.getPlugin().getExecutionsAsMap().get(execution.getExecutionId());
        if (declared != null && declared.getConfiguration() instanceof Xpp3Dom settings) {
            for (Xpp3Dom setting : settings.getChildren()) {
                if (plugin.getMojos().stream()
                        .noneMatch(goal -> goal.getParameterMap().containsKey(setting.getName()))) {
                    getLog().warn("jpc ignores the setting <" + setting.getName() + ">");
                }
            }
        }
    }
}
