package jp.launcher.internal.hosts;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import jp.launcher.internal.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostListTest {
    @TempDir
    Path folder;

    private HostList read(String text, Charset charset) throws Exception {
        return HostList.ofFile(
                Files.writeString(folder.resolve("hosts"), text, charset).toString());
    }

    private static String placed(HostList list, int nodes) throws LaunchException {
        return list.place(nodes).stream()
                .map(entry -> entry.name() + ":" + entry.nodes())
                .collect(Collectors.joining(" "));
    }

    @Test
    void fileReadsTheSameHoweverItWasSaved() throws Exception {
        String text = "# lab\n\na slots = 2\t# fast\n/* b\nb */ me@c.example.org // slow\n a\nd max-slots=2\ne\n^e";
        for (String end : List.of("\n", "\r\n", "\r")) {
            for (HostList list : List.of(
                    read(text.replace("\n", end), UTF_8), read("\uFEFF" + text.replace("\n", end) + end, UTF_8))) {
                assertThat(placed(list, list.slots())).isEqualTo("a:3 me@c.example.org:1 d:2");
            }
        }
    }

    @Test
    void fileInAnotherEncodingIsNamed() {
        assertThatThrownBy(() -> read("\uFEFFa", UTF_16LE)).hasMessageContaining("hosts is not in UTF-8");
    }

    @Test
    void slotsFillInOrderAndFurtherNodesAreDealtOut() throws Exception {
        HostList list = read("a slots=2\nb slots=1 max_slots=2\nc", UTF_8);
        assertThat(placed(list, 1)).isEqualTo("a:1");
        assertThat(placed(list, 3)).isEqualTo("a:2 b:1");
        assertThat(placed(list, 9)).isEqualTo("a:4 b:2 c:3");
        assertThat(placed(HostList.ofOption("a:2, b,a"), 4)).isEqualTo("a:3 b:1");
    }

    @Test
    void noHostGetsMoreNodesThanTheLimit() throws Exception {
        HostList list = read("a:1024\nb slots=1000\nb slots=1000", UTF_8);
        assertThat(placed(list, 2048)).isEqualTo("a:1024 b:1024");
        assertThatThrownBy(() -> list.place(list.slots())).hasMessageContaining("hosts would put 2000 nodes on b");
        assertThatThrownBy(() -> HostList.ofOption("a").place(1025))
                .hasMessageContaining("--host would put 1025 nodes on a, but a host can have 1024");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a;b slots=two           | hosts:2: 'slots=two' needs a number
            /*;*/;a slot=2          | hosts:3: only slots=N and max_slots=N can follow a host, not 'slot=2'
            a,b                     | 'a,b' is no host name
            -oProxyCommand=x        | is no host name
            a;b:8091                | hosts:2: in 'b:8091', the number after the colon counts slots
            b:50000                 | If it is a port, leave it out
            fd00::1                 | IPv6
            a slots=3 max_slots=2   | slots is 3, but max_slots is 2
            a max_slots=2           | -np is 3, but the max_slots
            ;// none                | names no host
            """)
    void mistakeIsNamedWithItsLine(String lines, String cause) {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> read(lines.replace(';', '\n'), UTF_8).place(3))
                .withMessageContaining(cause);
    }
}
