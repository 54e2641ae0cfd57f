package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With {@code --release}, javac would read and write the files of modules without asking jpc. */
class ReleaseOptionTest {
    private Workbench bench;
    private Path sources;

    @BeforeEach
    void writeModule(@TempDir Path folder) throws IOException {
        bench = new Workbench(folder);
        sources = folder.resolve("src");
        bench.write("src/bank/module-info.java", "module bank { requires jp.runtime; }");
        bench.write("src/bank/bank/Account.java", "package bank; public remote class Account {}");
    }

    @Test
    void classesOfTheModuleSourcePathAreWoven() throws IOException {
        bench.compile("--release", 17, "--module-source-path", sources, "--module", "bank");

        assertThat(bench.classFiles()).contains("bank/bank/Account.class", "bank/bank/Account$$Jp.class");
    }

    @Test
    void sourcesThatPatchAModuleCanBeRemote() throws IOException {
        bench.compile(
                "--release",
                17,
                "--patch-module",
                "bank=" + sources.resolve("bank"),
                bench.write("test/module-info.java", "open module bank { requires jp.runtime; }"),
                bench.write("test/bank/Check.java", "package bank; class Check { Object account = new Account(); }"));

        assertThat(bench.classFiles()).contains("bank/Check.class", "bank/Account$$Jp.class");
    }
}
