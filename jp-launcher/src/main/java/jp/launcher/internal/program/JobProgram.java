package jp.launcher.internal.program;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.agreement.NodeEnvironment;
import jp.launcher.internal.process.SourceProgram;

/**
 * What every node of a job runs.
 *
 * @param mainClass or the path of a {@link SourceProgram}
 * @param environment this host's own, so it does not travel
 */
public record JobProgram(
        List<String> jvmOptions,
        String classPath,
        String mainClass,
        List<String> arguments,
        boolean tagOutput,
        DebugOptions debugging,
        NodeEnvironment environment) {
    /** That of a main module by default. An empty entry would mean the current directory. */
    public static final String NO_CLASS_PATH = "/dev/null";

    private static final int FIXED = 5;

    public JobProgram(
            List<String> jvmOptions,
            String classPath,
            String mainClass,
            List<String> arguments,
            boolean tagOutput,
            DebugOptions debugging) {
        this(jvmOptions, classPath, mainClass, arguments, tagOutput, debugging, NodeEnvironment.INHERITED);
    }

    public static JobProgram of(List<String> texts) throws LaunchException {
        int arguments = FIXED + Integer.parseInt(texts.get(3));
        return new JobProgram(
                texts.subList(FIXED, arguments),
                texts.get(0),
                texts.get(1),
                texts.subList(arguments, texts.size()),
                Boolean.parseBoolean(texts.get(2)),
                DebugOptions.of(texts.get(4)));
    }

    public JobProgram withOption(String option) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.add(option);
        return new JobProgram(options, classPath, mainClass, arguments, tagOutput, debugging, environment);
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>(List.of(
                classPath,
                mainClass,
                Boolean.toString(tagOutput),
                Integer.toString(jvmOptions.size()),
                debugging.text()));
        texts.addAll(jvmOptions);
        texts.addAll(arguments);
        return texts;
    }

    public JobProgram in(NodeEnvironment other) {
        return new JobProgram(jvmOptions, classPath, mainClass, arguments, tagOutput, debugging, other);
    }

    public boolean isSource() {
        return mainClass.endsWith(".java");
    }

    public JobProgram compiled(String jar, String jarsMainClass) {
        return new JobProgram(
                jvmOptions, jar + File.pathSeparator + classPath, jarsMainClass, arguments, tagOutput, debugging);
    }

    /** False only if a node on this host would surely find no provider of the program's. It runs none of the program's code. */
    public boolean mayProvide(Class<?> service) {
        // An option can add modules or an agent's jar, and only a JVM expands a wildcard as a JVM does.
        if (!allJvmOptions().isBlank() || classPath.contains("*")) {
            return true;
        }
        try {
            List<URL> entries = new ArrayList<>();
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                entries.add(new File(entry).getCanonicalFile().toURI().toURL());
            }
            try (URLClassLoader loader = new URLClassLoader(entries.toArray(new URL[0]), null)) {
                return loader.findResource("META-INF/services/" + service.getName()) != null;
            }
        } catch (IOException e) {
            return true;
        }
    }

    public ModulePath modulePath() {
        return ModulePath.in(jvmOptions);
    }

    /** All that a node's JVM will be told by the user, as one text to search. A property may quote any option, so none is in it. */
    public String allJvmOptions() {
        List<String> options = new ArrayList<>();
        for (String option : jvmOptions) {
            if (!option.startsWith("-D")) {
                options.add(option);
            }
        }
        for (String variable : NodeEnvironment.OPTION_VARIABLES) {
            options.add(environment.variable(variable));
        }
        return String.join(" ", options);
    }
}
