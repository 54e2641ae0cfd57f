package contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import contract.Await.Task;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import org.junit.jupiter.api.Test;

/** The technology by itself. */
interface LinkContract {
    Duration LIMIT = Duration.ofSeconds(60);

    Cluster cluster();

    @Test
    default void linkCarriesBytesBothWaysAndThenItsEnd() throws Exception {
        Technology technology = cluster().technology;
        BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
        byte[] bytes = Hook.noise(8_000_000);
        try (Listener listener = technology.listen(accepted::add);
                Link client = technology.connect(listener.address(), LIMIT);
                BlockingTransfer near = new BlockingTransfer(client, LIMIT)) {
            assertThat(listener.address()).startsWith(technology.scheme() + ":").doesNotContain(" ", ",");
            assertThat(client.read(ByteBuffer.allocate(1))).isZero();
            Task<Object> echo = Await.start(() -> {
                try (Link server = accepted.take();
                        BlockingTransfer far = new BlockingTransfer(server, LIMIT)) {
                    far.send(far.receive(bytes.length));
                }
                return null;
            });
            near.send(ByteBuffer.wrap(bytes));
            assertThat(Arrays.mismatch(near.receive(bytes.length).array(), bytes))
                    .isEqualTo(-1);
            echo.join();
            assertThatThrownBy(() -> near.receive(1)).hasMessageContaining("closed");
        }
    }

    @Test
    default void closingALinkWakesItsOwnReader() throws Exception {
        Technology technology = cluster().technology;
        BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
        try (Listener listener = technology.listen(accepted::add)) {
            Link client = technology.connect(listener.address(), LIMIT);
            Task<Throwable> reader = Await.start(() -> {
                try (BlockingTransfer exchange = new BlockingTransfer(client, Duration.ofDays(1))) {
                    return catchThrowable(() -> exchange.receive(1));
                }
            });
            Await.until(
                    "the reader sleeps",
                    () -> Arrays.toString(reader.thread().getStackTrace()).contains("SelectorWaiter.sleep("));
            client.close();
            assertThat(reader.join()).isInstanceOf(IOException.class);
            accepted.take().close();
        }
    }

    @Test
    default void malformedAddressIsRefused() {
        Technology technology = cluster().technology;
        assertThatThrownBy(() -> technology.connect(technology.scheme() + ":", LIMIT))
                .isInstanceOf(IOException.class);
    }
}
