package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
    @TempDir
    Path folder;

    private Path copyOfScripts() throws Exception {
        Path bin = Files.createDirectories(folder.resolve("a project/bin"));
        for (String name : List.of("jpc", "javaparty", "common.sh")) {
            Files.copy(Command.ROOT.resolve("bin/" + name), bin.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
        }
        return bin;
    }

    @Test
    void workThroughLinksAndSpacesFromAnyDirectory() throws Exception {
        Path project = copyOfScripts().getParent();
        for (String module : List.of("jp-compiler", "jp-launcher")) {
            Files.createSymbolicLink(project.resolve(module), Command.ROOT.resolve(module));
        }
        Path work = Files.createDirectories(folder.resolve("my work"));
        for (String name : List.of("jpc", "javaparty")) {
            Files.createSymbolicLink(folder.resolve("first " + name), Path.of("a project/bin/" + name));
            Files.createSymbolicLink(work.resolve(name), folder.resolve("first " + name));
        }
        Files.copy(Command.ROOT.resolve("examples/Hello.java"), work.resolve("Hello.java"));

        Command.of("./jpc", "-d", "my classes", "-J-Xmx256m", "Hello.java")
                .in(work)
                .run()
                .assertSuccess();
        Result result = Command.of("./javaparty", "-np", 2, "-cp", "my classes", "Hello")
                .in(work)
                .run();

        assertThat(result.assertSuccess().out().lines())
                .containsExactlyInAnyOrder("Hello, world, from node 0", "Hello, world, from node 1");
    }

    @Test
    void compilerGetsItsJvmOptions() throws Exception {
        assertThat(Command.jpc("--version", "-J-XshowSettings:properties", "-J-Dcolour=dark red")
                        .run()
                        .err())
                .contains("colour = dark red");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpc", "javaparty"})
    void sayWhatIsMissing(String name) throws Exception {
        Path script = copyOfScripts().resolve(name);
        Command.of(script).run().assertOneLine(1, name + ": ", "not built", "make");
        Command.of(script).with("JAVA_HOME", folder).run().assertOneLine(1, "JAVA_HOME", folder.toString());

        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Command.of(script).with("JAVA_HOME", folder).run().assertOneLine(1, "1.8.0_402", "JDK 17");
        Files.writeString(folder.resolve("release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"11.0.2\"\n");
        Command.of(script).with("JAVA_HOME", folder).run().assertOneLine(1, "11.0.2", "JDK 17");

        Command.of(script).with("JAVA_HOME", "").with("PATH", "/nowhere").run().assertOneLine(1, "Java is missing");
    }
}
