package jp.maven.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** The JDK that jpc runs on, and whose javac it therefore uses. */
record Jdk(Path home) {
    static final Jdk MAVENS = new Jdk(Path.of(System.getProperty("java.home")));

    /** The toolchain that {@code jdkToolchain} asks for, or else that of maven-toolchains-plugin, or else Maven's JDK. */
    static Jdk select(ToolchainManager toolchains, MavenSession session, Map<String, String> requirements)
            throws IOException, MojoFailureException {
        Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        if (!requirements.isEmpty()) {
            List<Toolchain> matching = toolchains.getToolchains(session, "jdk", requirements);
            if (matching.isEmpty()) {
                throw new MojoFailureException(
                        "No JDK in toolchains.xml matches the jdkToolchain " + requirements + ".");
            }
            toolchain = matching.get(0);
        }
        if (toolchain == null) {
            return MAVENS;
        }
        String javac = toolchain.findTool("javac");
        if (javac == null) {
            throw new MojoFailureException("The toolchain " + toolchain + " has no javac, which jpc needs.");
        }
        return at(Path.of(javac).toRealPath().resolve("../..").normalize());
    }

    static Jdk at(Path home) throws IOException, MojoFailureException {
        Properties release = new Properties();
        try (InputStream in = Files.newInputStream(home.resolve("release"))) {
            release.load(in);
        }
        String version = release.getProperty("JAVA_VERSION", "").replace("\"", "");
        if (version.matches("(\\d|1[0-6])(\\D.*)?")) {
            throw new MojoFailureException("The toolchain " + home + " is Java " + version
                    + ", but jpc needs JDK 17 or newer. To target an older Java, set maven.compiler.release.");
        }
        return new Jdk(home);
    }

    Path java() {
        return home.resolve("bin/java");
    }

    /** Holds javac and the JDK's classes, and so changes with each update. */
    Path image() {
        return home.resolve("lib/modules");
    }
}
