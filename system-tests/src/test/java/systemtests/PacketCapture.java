package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Records all packets between the hosts of a {@link Testbed}. They pass the bridges of its login host. */
final class PacketCapture implements AutoCloseable {
    private static final String LAST_PACKET = "end-of-the-capture";

    private final Testbed testbed;
    private final Path home;
    private final Path file;
    private final Running tcpdump;

    PacketCapture(Testbed testbed, Path home) throws Exception {
        this.testbed = testbed;
        this.home = home;
        file = Files.createTempFile(home, "packets", ".pcap");
        tcpdump = testbed.command(home, "tcpdump", "-i", "any", "-n", "-Z", "root", "-w", file)
                .and("--immediate-mode", "--packet-buffered", "--buffer-size=262144", "--snapshot-length=70000")
                // Less what the login host sends to itself.
                .and("not net 127.0.0.0/8 and not (src host 10.77.0.100 and dst host 10.77.0.100)")
                .start();
        tcpdump.awaitError("listening on", 1);
    }

    /** Ends the capture, and returns those of the words that are in it, with one byte for a letter or with two. */
    List<String> find(List<String> words) throws Exception {
        testbed.command(home, "bash", "-c", "echo " + LAST_PACKET + " >/dev/udp/10.77.0.1/9")
                .run()
                .assertSuccess();
        String packets =
                Running.await().until(() -> Files.readString(file, ISO_8859_1), all -> all.contains(LAST_PACKET));
        ProcessHandle.of(tcpdump.pid()).orElseThrow().children().forEach(ProcessHandle::destroy);
        assertThat(tcpdump.awaitEnd().err()).contains("\n0 packets dropped by kernel");
        return words.stream()
                .filter(word -> packets.contains(word)
                        || packets.contains(new String(word.getBytes(UTF_16BE), ISO_8859_1).substring(1)))
                .toList();
    }

    @Override
    public void close() {
        tcpdump.close();
    }
}
