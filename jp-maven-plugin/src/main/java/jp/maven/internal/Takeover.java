package jp.maven.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Moves the executions of maven-compiler-plugin to this plugin, in each project that declares it. They keep their
 * settings and their place in the life cycle, and javac never sees a remote class.
 */
public final class Takeover extends AbstractMavenLifecycleParticipant {
    static final String JPC = "org.javaparty:jp-maven-plugin";
    static final String JAVAC = "org.apache.maven.plugins:maven-compiler-plugin";

    @Override
    public void afterProjectsRead(MavenSession session) {
        session.getProjects().forEach(Takeover::apply);
    }

    static void apply(MavenProject project) {
        // Maven 4's model is immutable behind wrappers, and a change reaches it only through those of one getBuild().
        Map<String, Plugin> plugins = project.getBuild().getPluginsAsMap();
        Plugin jpc = plugins.get(JPC);
        Plugin javac = plugins.get(JAVAC);
        if (jpc == null || javac == null) {
            return;
        }
        Map<String, PluginExecution> executions = new LinkedHashMap<>();
        jpc.getExecutions().forEach(own -> executions.put(own.getId(), own.clone()));
        for (PluginExecution original : javac.getExecutions()) {
            PluginExecution moved = original.clone();
            PluginExecution namesake = executions.put(moved.getId(), moved);
            overlaySettings(jpc, moved);
            if (namesake != null) {
                overlaySettings(namesake, moved);
            }
        }
        jpc.setExecutions(new ArrayList<>(executions.values()));
        javac.setExecutions(new ArrayList<>());
        List.of(jpc, javac).forEach(Plugin::flushExecutionMap);
    }

    private static void overlaySettings(ConfigurationContainer from, PluginExecution to) {
        if (from.getConfiguration() instanceof Xpp3Dom settings) {
            to.setConfiguration(Xpp3Dom.mergeXpp3Dom(new Xpp3Dom(settings), (Xpp3Dom) to.getConfiguration()));
        }
    }
}
