package jp.launcher.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jp.launcher.internal.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramJarTest {
    @TempDir
    Path folder;

    private ProgramJar jarWith(String entries) throws Exception {
        Path file = folder.resolve("app.jar");
        byte[] text = ("Manifest-Version: 1.0\n" + entries + "\n").getBytes(UTF_8);
        new JarOutputStream(Files.newOutputStream(file), new Manifest(new ByteArrayInputStream(text))).close();
        return new ProgramJar(file.toString());
    }

    @Test
    void entryCountsFromTheJdkThatKnowsIt() throws Exception {
        ProgramJar jar = jarWith("Enable-Native-Access: ALL-UNNAMED\nEnable-Final-Field-Mutation: ALL-UNNAMED");
        assertThat(jar.jvmOptions(List.of(), 21)).isEmpty();
        assertThat(jar.jvmOptions(List.of(), 25)).containsExactly("--enable-native-access=ALL-UNNAMED");
        assertThat(jar.jvmOptions(List.of(), 26)).endsWith("--enable-final-field-mutation=ALL-UNNAMED");
    }

    @Test
    void permissionForANamedModuleIsRefused() {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> jarWith("Enable-Native-Access: app").jvmOptions(List.of(), 25))
                .withMessageContaining("app.jar, Enable-Native-Access must be ALL-UNNAMED, not 'app'");
    }

    @Test
    void moduleThatTheUserAddsCanBeOpened() throws Exception {
        ProgramJar jar = jarWith("Add-Opens: lib/lib.inside");
        assertThat(jar.jvmOptions(List.of(), 17)).isEmpty();
        assertThat(jar.jvmOptions(List.of("--add-modules=lib"), 17))
                .containsExactly("--add-opens=lib/lib.inside=ALL-UNNAMED");
    }

    @Test
    void mainClassMayHaveSlashes() throws Exception {
        assertThat(jarWith("Main-Class: app/Main ").mainClass()).isEqualTo("app.Main");
    }
}
