package jp.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdkTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_452", "9", "11.0.27", "16-ea"})
    void refusesAnOldToolchain(String version) throws IOException {
        Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"" + version + "\"\r\n");
        assertThatThrownBy(() -> Jdk.at(folder))
                .hasMessageContaining("is Java " + version + ", but jpc needs JDK 17 or newer");
    }

    @Test
    void aForkedJpcGetsItsArgumentsAsTheyAre() throws Exception {
        Jdk jdk = Jdk.at(Jdk.MAVENS.home());
        String classPath = System.getProperty("java.class.path");
        String name = "#a \"b\" 'c' \\n.java";
        Path options = Files.writeString(folder.resolve("options"), "--version");

        JpcRun run =
                JpcRun.forked(jdk, classPath, List.of("-J-showversion", name, "@" + options), folder.resolve("run"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).startsWith("jpc ");
        assertThat(run.err()).contains("Runtime Environment").endsWith("error: file not found: " + name + "\n");
    }
}
