package karmi.transport.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import contract.Await;
import contract.Await.Task;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import karmi.transport.spi.host.PortRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two wake-up sockets on loopback, without MPI. */
class WakeupSocketTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final long FOR_EVER = TimeUnit.HOURS.toNanos(1);

    private WakeupSocket wakeupSocket;
    private WakeupSocket other;

    @BeforeEach
    void open() throws IOException {
        wakeupSocket = new WakeupSocket(LOOPBACK, new PortRange(0, 0));
        other = new WakeupSocket(LOOPBACK, new PortRange(0, 0));
    }

    @AfterEach
    void close() {
        wakeupSocket.close();
        other.close();
    }

    private void sendNearMisses() throws IOException {
        byte[] password = wakeupSocket.target.password;
        try (DatagramSocket stranger = new DatagramSocket(0, LOOPBACK)) {
            for (int i = 0; i < password.length; i++) {
                byte[] wrong = password.clone();
                wrong[i] ^= 1;
                stranger.send(new DatagramPacket(wrong, wrong.length, wakeupSocket.target.address));
            }
            for (int length : new int[] {password.length + 1, password.length - 1, 1, 0}) {
                stranger.send(new DatagramPacket(Arrays.copyOf(password, length), length, wakeupSocket.target.address));
            }
        }
        other.wakeRank(new WakeupSocket.Target(wakeupSocket.target.address, other.target.password));
    }

    @Test
    void sleepRunsItsCourseWhateverAStrangerSends() throws IOException {
        sendNearMisses();
        long start = System.nanoTime();
        wakeupSocket.await(100 * WakeupSocket.MILLISECOND);
        assertThat(System.nanoTime() - start).isGreaterThan(90 * WakeupSocket.MILLISECOND);
        assertThat(wakeupSocket.takeWakeup()).isFalse();
    }

    @Test
    void wakeupsAreHeardAmongAStrangersDatagrams() throws Exception {
        sendNearMisses();
        wakeupSocket.wakeLocally();
        wakeupSocket.await(FOR_EVER);
        assertThat(wakeupSocket.takeWakeup()).isFalse();

        Task<Boolean> waiter = Await.start(() -> {
            wakeupSocket.await(FOR_EVER);
            return wakeupSocket.takeWakeup();
        });
        sendNearMisses();
        other.wakeRank(wakeupSocket.target);
        assertThat(waiter.join()).isTrue();
    }
}
