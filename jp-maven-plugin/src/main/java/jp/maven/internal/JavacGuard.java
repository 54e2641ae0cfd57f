package jp.maven.internal;

import java.util.Set;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;

/**
 * Fails a build in which javac is about to compile a project that asks for jpc, since it would accept {@code @RemoteClass}.
 * That happens if its goal is named on the command line, or if Maven or another extension has undone the {@link Takeover}.
 */
public final class JavacGuard implements MojoExecutionListener {
    private static final Set<String> GOALS = Set.of("compile", "testCompile");

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        MojoExecution execution = event.getExecution();
        if (execution.getPlugin().getKey().equals(Takeover.JAVAC)
                && GOALS.contains(execution.getGoal())
                && event.getProject().getPlugin(Takeover.JPC) != null) {
            throw new MojoExecutionException(
                    "This project declares jp-maven-plugin, but compiler:" + execution.getGoal()
                            + " would compile it with javac, which makes no remote classes. Run the phase compile or"
                            + " test-compile, and bind no goal of maven-compiler-plugin from an extension.");
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}
}
