package mpitests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import mpi.MPI;

/** Two ranks run the same steps, rank 0 with the links' near ends and rank 1 with their far ends. */
final class LinkScenario {
    static final Duration LIMIT = Duration.ofSeconds(60);

    private final Technology technology;
    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
    private boolean near;
    private String farAddress;

    LinkScenario(Technology technology) {
        this.technology = technology;
    }

    void run() throws Exception {
        try (Listener listener = technology.listen(accepted::add)) {
            near = MPI.COMM_WORLD.getRank() == 0;
            farAddress = Ranks.gather(listener.address()).get(1);
            nullChecksStillThrow();
            unreadLinkHoldsUpNoOther();
            thousandLinks();
            bytesOfEverySizeArriveBeforeTheEnd();
            Link last = open();
            if (near) {
                // Rank 1 exits without closing it.
                assertThatThrownBy(() -> receive(last, 1)).isInstanceOf(EOFException.class);
                assertThatThrownBy(this::open).hasMessage("rank 1 has ended");
                System.out.println("links ok");
            } else {
                assertThat(last.read(ByteBuffer.allocate(1))).isZero();
            }
        }
    }

    private Link open() throws IOException, InterruptedException {
        return near ? technology.connect(farAddress, LIMIT) : accepted.take();
    }

    private static void send(Link link, ByteBuffer bytes) throws IOException {
        try (BlockingTransfer exchange = new BlockingTransfer(link, LIMIT)) {
            exchange.send(bytes);
        }
    }

    private static ByteBuffer receive(Link link, int count) throws IOException {
        try (BlockingTransfer exchange = new BlockingTransfer(link, LIMIT)) {
            return exchange.receive(count);
        }
    }

    private static ByteBuffer noise(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    /** Compiled code finds a null by a SIGSEGV, and some network libraries take that signal over. */
    private static void nullChecksStillThrow() {
        int[] one = {1};
        long sum = 0;
        for (int i = 0; i < 3_000_000; i++) {
            sum += first(one);
        }
        assertThat(sum).isEqualTo(3_000_000);
        assertThatThrownBy(() -> first(null)).isInstanceOf(NullPointerException.class);
    }

    private static int first(int[] values) {
        return values[0];
    }

    private void unreadLinkHoldsUpNoOther() throws Exception {
        try (Link unread = open();
                Link other = open()) {
            ByteBuffer stuck = noise(2_000_000);
            if (near) {
                for (int round = 0; round < 20; round++) {
                    unread.write(stuck);
                    send(other, noise(100_000));
                    receive(other, 1);
                }
                assertThat(stuck.position()).as("bytes taken unread").isBetween(1, 256 << 10);
                send(other, noise(1));
                send(unread, stuck);
            } else {
                for (int round = 0; round < 20; round++) {
                    assertThat(receive(other, 100_000)).isEqualTo(noise(100_000));
                    send(other, noise(1));
                }
                receive(other, 1);
                assertThat(receive(unread, stuck.capacity())).isEqualTo(stuck);
            }
        }
    }

    /** All are written before any is read, and they are read in the other order. */
    private void thousandLinks() throws Exception {
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            links.add(open());
        }
        for (int i = 0; i < links.size(); i++) {
            send(links.get(i), noise(1 + 7 * i));
        }
        for (int i = links.size() - 1; i >= 0; i--) {
            assertThat(receive(links.get(i), 1 + 7 * i)).isEqualTo(noise(1 + 7 * i));
            links.get(i).close();
        }
    }

    private void bytesOfEverySizeArriveBeforeTheEnd() throws Exception {
        try (Link link = open()) {
            for (int count = 1; count < 4200; count += count < 300 || count > 4000 ? 1 : 100) {
                if (near) {
                    send(link, noise(count));
                } else {
                    assertThat(receive(link, count)).isEqualTo(noise(count));
                }
            }
            if (!near) {
                assertThatThrownBy(() -> receive(link, 1)).isInstanceOf(EOFException.class);
                assertThatThrownBy(() -> link.write(noise(1))).hasMessageContaining("closed");
            }
        }
    }
}
