package jp.maven.internal;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.junit.jupiter.api.Test;

class RuntimeLibraryCheckTest {
    private static Artifact artifact(String nameAndVersion) {
        String[] parts = nameAndVersion.split(" ", -1);
        Artifact artifact = new DefaultArtifact(
                "org.javaparty", parts[0], parts[1], "compile", "jar", null, new DefaultArtifactHandler("jar"));
        artifact.setFile(new File(nameAndVersion));
        return artifact;
    }

    private static RuntimeLibraryCheck of(String... libraries) {
        return new RuntimeLibraryCheck(
                Stream.of(libraries).map(RuntimeLibraryCheckTest::artifact).toList(), List.of(libraries));
    }

    @Test
    void acceptsTheSameOrALaterRuntime() {
        assertThatCode(() -> of("jp-runtime 1.9", "karmi-batch 1.9").check("1.9"))
                .doesNotThrowAnyException();
        assertThatCode(() -> of("jp-runtime 1.10").check("1.9")).doesNotThrowAnyException();
    }

    @Test
    void refusesAnEarlierRuntime() {
        assertThatThrownBy(() -> of("jp-runtime 1.9").check("1.10"))
                .hasMessageContaining("jp-runtime 1.9 is older than jp-maven-plugin 1.10");
    }

    @Test
    void refusesMixedLibraries() {
        assertThatThrownBy(() -> of("jp-runtime 1.9", "karmi-batch 2.0").check("1.9"))
                .hasMessageContaining("karmi-batch 2.0 does not work with jp-runtime 1.9");
    }

    @Test
    void asksForARuntimeOnThisClassPath() {
        assertThatThrownBy(() -> new RuntimeLibraryCheck(List.of(artifact("jp-runtime 1.9")), List.of()).check("1.9"))
                .hasMessageContaining("Add the dependency org.javaparty:jp-runtime:1.9");
    }
}
