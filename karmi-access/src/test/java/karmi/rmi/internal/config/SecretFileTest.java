package karmi.rmi.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretFileTest {
    private static final String SECRET = "0123456789abcdef";

    @TempDir
    Path folder;

    private SecretFile file(String text, String mode, boolean named) throws IOException {
        Path path = Files.writeString(folder.resolve("secret"), text);
        return new SecretFile(Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode)), named);
    }

    @Test
    void thoseWhoRaceToMakeItAgree() throws Exception {
        SecretFile file = new SecretFile(folder.resolve("secret"), false);
        CyclicBarrier start = new CyclicBarrier(8);
        Callable<byte[]> racer = () -> {
            start.await();
            return file.read();
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<byte[]> read : threads.invokeAll(Collections.nCopies(8, racer))) {
            assertThat(read.get()).hasSize(64).isEqualTo(file.read());
        }
        threads.shutdown();
        assertThat(folder.toFile().list()).containsExactly("secret");
    }

    @Test
    void editorsDoNotChangeIt() throws IOException {
        assertThat(file("\ufeff\r\n" + SECRET + "\r\n\r\n", "rw-------", false).read())
                .isEqualTo(SECRET.getBytes(StandardCharsets.US_ASCII));
        assertThat(file(SECRET + " \r\n\r\nmore\rlines\r\n", "rw-------", false).read())
                .isEqualTo((SECRET + "\nmore\nlines").getBytes(StandardCharsets.US_ASCII));
    }

    /** In hex: the file, and the secret that every release has got from it. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "echo,                  303132333435363738394142434445460a,         30313233343536373839414243444546",
        "UTF-8,                 c3a4c3b6c3bcc39fe282acc2a0c28521c3a00a,     c3a4c3b6c3bcc39fe282acc2a0c28521c3a0",
        "Notepad with a mark,   efbbbf20c3a4c3b6c3bcc39fe282ac41424344450d0a, c3a4c3b6c3bcc39fe282ac4142434445",
        "Windows-1252,          a0e4f6fcdf80414243444546474849850d0a1a,     a0e4f6fcdf80414243444546474849850a1a",
        "PowerShell's UTF-16,   fffe6100620063006400650066000d000a00,       fffe6100620063006400650066000a000a00",
        "random bytes,          ff0080fe200aefbbbfc0c1f5eda0800d0d7f091c00, ff0080fe0aefbbbfc0c1f5eda0800a7f091c00"
    })
    void fileInAnyEncodingOrInNoneKeepsItsSecret(String origin, String content, String secret) throws IOException {
        SecretFile file = file("", "rw-------", false);
        Files.write(file.path(), HexFormat.of().parseHex(content));
        assertThat(HexFormat.of().formatHex(file.read())).isEqualTo(secret);
    }

    @Test
    void onlyANamedOneMayBeSharedAndOnlyWithAGroup() throws IOException {
        assertThat(file(SECRET, "rw-r-----", true).read()).hasSize(16);
        assertThatThrownBy(file(SECRET, "rw-r-----", false)::read).hasMessageContaining("chmod 600");
        assertThatThrownBy(file(SECRET, "rw----r--", true)::read).hasMessageContaining("chmod 600");
    }

    @Test
    void uselessOneIsExplained() throws IOException {
        assertThatThrownBy(file("short\n", "rw-------", true)::read).hasMessageContaining("holds 5 bytes");
        assertThatThrownBy(new SecretFile(folder, true)::read).hasMessageContaining("is a directory");
        assertThatThrownBy(new SecretFile(folder.resolve("no/secret"), true)::read)
                .hasMessageContaining("no directory");
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("gone"));
        assertThatThrownBy(new SecretFile(link, true)::read).hasMessageContaining("a link to gone, which is missing");
    }
}
