package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only real nodes show of copying: their heaps, their settings and their own builds of a class. */
@Tag("slow")
class SerializationTest {
    /** G1 follows a long list slowly, and is not what is tested. */
    @Test
    void listOfTenMillionArrivesOnADefaultStack() throws Exception {
        assertThat(Fixtures.job(2, "-J-XX:+UseSerialGC", "-J-Xmx2g", "-J-Xmn1500m", "Copies", "list")
                        .run())
                .isEqualTo(Result.success("50000005000000 50000005000000\n"));
    }

    /** The value takes 80 MB. */
    @ParameterizedTest
    @ValueSource(strings = {"array", "external"})
    void neitherSideHasRoomForASecondCopy(String value) throws Exception {
        assertThat(Fixtures.job(2, "-J-XX:+UseG1GC", "-J-Xmx128m", "Copies", value)
                        .run())
                .isEqualTo(Result.success("10000000\n"));
    }

    @Test
    void messageOverTheLimitFailsItsCallAlone() throws Exception {
        List<String> lines = Fixtures.job(2, "-Dkarmi.maxMessageSize=1m", "Copies", "limit")
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSize(3).endsWith("100000");
        assertThat(lines.get(0)).containsPattern("1600\\d{3} bytes for node 1 is over the limit of 1048576 bytes");
        assertThat(lines.get(1)).containsPattern("2400\\d{3} bytes for node 0 is over the limit of 1048576 bytes");
    }

    @ParameterizedTest
    @CsvSource({"on, 0", "off, 8"})
    @EnabledOnOs(OS.LINUX)
    void compressionFollowsTheSetting(String mode, int megabytes) throws Exception {
        assertThat(Fixtures.job(2, "--transport", "tcp", "-Dkarmi.compression=" + mode, "Copies", "bytes")
                        .run())
                .isEqualTo(Result.success("1000000 in " + megabytes + " MB\n"));
    }

    /** The class file is replaced after node 0 has loaded it, and before node 1 has. */
    @Test
    void classThatDiffersIsNamedWithBothNodes() throws Exception {
        Path first = Programs.emptyFolder("first-build");
        Path second = Programs.emptyFolder("second-build");
        Programs.jpc(first, List.of(Files.writeString(first.resolve("Rebuilt.java"), """
                import java.nio.file.*;

                class Point { int x; }

                public class Rebuilt {
                    static remote class Receiver {
                        String take(Object value) { return "took " + value; }
                    }

                    public static void main(String[] args) throws Exception {
                        Object point = Class.forName("Point").getDeclaredConstructor().newInstance();
                        Files.copy(Path.of(args[0]), Path.of(args[1]), StandardCopyOption.REPLACE_EXISTING);
                        Receiver far = /** @at 1 */ new Receiver();
                        try {
                            far.take(point);
                        } catch (jp.lang.RemoteError e) {
                            System.out.println(e.getMessage());
                        }
                        System.out.println(far.take("text"));
                    }
                }
                """)));
        Programs.javac(second, List.of(Files.writeString(second.resolve("Point.java"), "class Point { long x; }")));
        Result result = Command.javaparty("-np", 2, "-cp", first, "Rebuilt")
                .and(second.resolve("Point.class"), first.resolve("Point.class"))
                .run()
                .assertSuccess();
        assertThat(result.out())
                .contains("Class Point differs between node 0 and node 1: field x is int on node 0 but long on node 1")
                .endsWith("\ntook text\n");
    }
}
