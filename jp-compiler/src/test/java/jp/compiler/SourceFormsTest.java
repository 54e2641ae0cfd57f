package jp.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scanner finds {@code remote} and {@code @at} however a file is saved or spelled, and nowhere else. */
class SourceFormsTest {
    private static final String PROGRAM = """
            public remote class Saved {
                static int placed;

                public static Object result() {
                    /**
                     * A comment may say more.
                     * @at placed++
                     *     + placed++
                     * @see Saved
                     */
                    Object made = new Saved();
                    return "\u00e9" + placed + new Error().getStackTrace()[0].getLineNumber()
                            + (made instanceof jp.lang.RemoteObject);
                }
            }
            """;
    private static final String RESULT = "\u00e9212true";

    private Workbench bench;

    @BeforeEach
    void makeBench(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", " \t\n"})
    void anyLineEndWorks(String end) throws Exception {
        bench.compile("-encoding", "UTF-8", bench.write("Saved.java", PROGRAM.replace("\n", end)));
        assertThat(bench.resultOf("Saved")).isEqualTo(RESULT);
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheText() throws Exception {
        Path file = bench.write("Saved.java", "\uFEFF" + PROGRAM);
        bench.compile(file);
        assertThat(bench.resultOf("Saved")).isEqualTo(RESULT);

        Files.writeString(file, "\uFEFF" + PROGRAM, UTF_16LE);
        assertThat(bench.jpc(file).err()).contains("Saved.java:1: error: unmappable character (0xFF)", "-encoding");
        assertThat(bench.jpc("@" + file).err()).contains("Saved.java is not in UTF-8");
        bench.compile("-encoding", "UTF-16", file);
        assertThat(bench.resultOf("Saved")).isEqualTo(RESULT);
    }

    @Test
    void aWrongEncodingIsAnErrorAtItsLine() throws Exception {
        Path file = Files.writeString(bench.write("Saved.java", ""), PROGRAM, ISO_8859_1);
        assertThat(bench.jpc("-encoding", "UTF-8", file).err())
                .contains("Saved.java:12: error: unmappable character (0xE9) for encoding UTF-8");

        bench.compile("-encoding", "ISO-8859-1", file);
        assertThat(bench.resultOf("Saved")).isEqualTo(RESULT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "remote static class R",
                "static remote final class R",
                "static remote @Deprecated(since = \"(\") class R",
                "static remote/* c */class R",
                "static remote\n// class X\nclass R",
                "static r\\u0065mote class R",
                "static remote class R<T extends Comparable<? super T> & java.util.List<int[]>> implements Cloneable",
                "static remote class R extends java.lang.Object",
                "static remote class R extends Thread",
                "static @RemoteClass class R",
                "sealed interface S {} static remote non-sealed class R implements S"
            })
    void findsTheModifier(String head) throws Exception {
        assertThat(isRemote(head + "{}")).isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int remote; static class R {}",
                "@interface remote {} static @remote class R {}",
                "static class remote {} remote record; Object c = remote.class; static class R {}",
                "char q = '\"'; String s = \"remote class\"; static class R {}",
                "String s = \"\"\"\n \\\"\"\" remote class X /** @at 1 */\"\"\"; static class R {}",
                "/** Mail me @at home; @attention. */ static /* remote */ class R {} // /** @at 1 */\n"
            })
    void leavesOtherUsesAlone(String members) throws Exception {
        assertThat(isRemote(members)).isEqualTo(false);
    }

    private Object isRemote(String members) throws Exception {
        Path file = bench.write("Outer.java", """
                import jp.lang.*;
                public class Outer {
                    %s
                    public static Object result() { return RemoteObject.class.isAssignableFrom(R.class); }
                }
                """.formatted(members));
        bench.compile(file);
        return bench.resultOf("Outer");
    }

    @Test
    void aRemoteThreadInAVariableOfTypeThreadGetsTheFix() throws IOException {
        Path file = bench.write("Worker.java", """
                remote class Worker extends Thread {
                    Thread one = new Worker();
                    Thread[] several = new Worker[2];
                    Thread other = "text";
                }
                """);
        assertThat(bench.jpc(file).err().lines().filter(line -> line.contains("RemoteThread")))
                .hasSize(2)
                .allMatch(line -> line.contains("Write Worker or RemoteThread in place of Thread"));
    }

    @Test
    void anEmptyFileCompilesToNothing() throws IOException {
        bench.compile(bench.write("Empty.java", ""));
        assertThat(bench.classFiles()).isEmpty();
    }
}
