package jp.launcher.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import jp.launcher.internal.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFileTest {
    @TempDir
    Path folder;

    @Test
    void checkLeavesNothingAndWriteReplacesInOneStep() throws Exception {
        Path path = Files.writeString(folder.resolve("r.html"), "old");
        ReportFile file = ReportFile.named(path.toString());
        file.check();
        try (BufferedReader earlier = Files.newBufferedReader(path)) {
            file.write("new");
            assertThat(earlier.readLine()).isEqualTo("old");
        }
        assertThat(path).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("r.html");
    }

    @Test
    void symbolicLinkStays() throws Exception {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), target);
        new ReportFile(link).write("new");
        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("new");
    }

    @Test
    void whatCannotBeWrittenIsAUsageError() throws Exception {
        assertRefused(Files.createDirectory(folder.resolve("d.html")), "it is a directory");
        assertRefused(folder.resolve("x".repeat(300) + ".html"), "too long");
    }

    private static void assertRefused(Path path, String cause) {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(new ReportFile(path)::check)
                .withMessageContaining(cause)
                .matches(LaunchException::isUsage);
    }
}
