package karmi.transport.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import contract.Await;
import contract.Await.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.udp.internal.protocol.ReliableStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links to another JVM, which has a heap of 32 MB. */
@Tag("slow")
class ProcessTest {
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final int LINKS = 1000;
    private static final int ECHO = 40_000;
    private static final int LAST_LINKS = 10;
    private static final int LAST_WORDS = 4000;

    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
    private final List<Link> links = new ArrayList<>();
    private Listener listener;
    private Process process;

    @BeforeEach
    void listen() throws IOException {
        listener = new UdpTechnology().listen(accepted::add);
    }

    @AfterEach
    void cleanUp() throws InterruptedException {
        process.destroyForcibly().waitFor();
        listener.close();
        links.forEach(Link::close);
        accepted.forEach(Link::close);
    }

    private void start(String role, String faults) throws IOException {
        process = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx32m",
                        "-Dkarmi.udp.faults=" + faults,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Other.class.getName(),
                        role,
                        listener.address())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private Link accept() throws InterruptedException {
        Link link = accepted.poll(LIMIT.toSeconds(), TimeUnit.SECONDS);
        assertThat(link).isNotNull();
        links.add(link);
        return link;
    }

    private static ByteBuffer noise(int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(count).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private static ByteBuffer receive(Link link, int count) throws IOException {
        try (BlockingTransfer exchange = new BlockingTransfer(link, LIMIT)) {
            return exchange.receive(count);
        }
    }

    private static void send(Link link, ByteBuffer bytes) throws IOException {
        try (BlockingTransfer exchange = new BlockingTransfer(link, LIMIT)) {
            exchange.send(bytes);
        }
    }

    @Test
    void readEndsWhenThePeerIsKilled() throws Exception {
        start("wait", "loss=0");
        UdpLink link = (UdpLink) accept();
        send(link, noise(10));
        link.awaitDelivery(ReliableStream.NEVER);
        Task<Throwable> reader = Await.start(() -> catchThrowable(() -> receive(link, 1)));
        Await.until(
                "the reader sleeps",
                () -> Arrays.toString(reader.thread().getStackTrace()).contains("SelectorWaiter.sleep("));
        process.destroyForcibly();
        assertThat(reader.join()).isInstanceOf(IOException.class).hasMessageContaining("is gone");
        assertThatThrownBy(() -> link.write(noise(1))).hasMessageContaining("is gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"close", "exit", "hook"})
    void lastWordsOutliveTheirJvmOnABadNetwork(String role) throws Exception {
        start(role, "loss=0.3,duplicate=0.1,reorder=0.1,seed=7");
        assertThat(process.waitFor()).isZero();
        for (int i = 0; i < LAST_LINKS; i++) {
            assertThat(receive(accept(), LAST_WORDS)).isEqualTo(noise(LAST_WORDS));
        }
    }

    @Test
    void smallHeapHoldsAThousandBusyLinks() throws Exception {
        start("echo", "loss=0");
        for (int i = 0; i < LINKS; i++) {
            accept();
        }
        ByteBuffer bytes = noise(ECHO);
        for (Link link : links) {
            send(link, bytes.clear());
            assertThat(receive(link, bytes.capacity()).mismatch(bytes.clear())).isEqualTo(-1);
        }
        assertThat(process.waitFor()).isZero();
    }

    static final class Other {
        private Other() {}

        public static void main(String[] args) throws Exception {
            Technology technology = new UdpTechnology();
            String role = args[0];
            List<Link> links = new ArrayList<>();
            for (int left = role.equals("echo") ? LINKS : role.equals("wait") ? 1 : LAST_LINKS; left > 0; left--) {
                links.add(technology.connect(args[1], LIMIT));
            }
            switch (role) {
                case "wait" -> System.in.read();
                case "echo" -> {
                    for (Link link : links) {
                        send(link, receive(link, ECHO));
                    }
                }
                case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(() -> sayLastWords(links, true)));
                default -> sayLastWords(links, role.equals("close"));
            }
        }

        private static void sayLastWords(List<Link> links, boolean close) {
            try {
                for (Link link : links) {
                    ByteBuffer words = noise(LAST_WORDS);
                    for (int end = 500; end <= LAST_WORDS; end += 500) {
                        send(link, words.limit(end));
                    }
                    if (close) {
                        link.close();
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
