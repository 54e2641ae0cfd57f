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

/** Two bells on loopback, without MPI. */
class WakeupSocketTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final long FOR_EVER = TimeUnit.HOURS.toNanos(1);

    private WakeupSocket bell;
    private WakeupSocket other;

    @BeforeEach
    void open() throws IOException {
        bell = new WakeupSocket(LOOPBACK, new PortRange(0, 0));
        other = new WakeupSocket(LOOPBACK, new PortRange(0, 0));
    }

    @AfterEach
    void close() {
        bell.close();
        other.close();
    }

    private void sendNearMisses() throws IOException {
        byte[] password = bell.pull.password;
        try (DatagramSocket stranger = new DatagramSocket(0, LOOPBACK)) {
            for (int i = 0; i < password.length; i++) {
                byte[] wrong = password.clone();
                wrong[i] ^= 1;
                stranger.send(new DatagramPacket(wrong, wrong.length, bell.pull.address));
            }
            for (int length : new int[] {password.length + 1, password.length - 1, 1, 0}) {
                stranger.send(new DatagramPacket(Arrays.copyOf(password, length), length, bell.pull.address));
            }
        }
        other.ring(new WakeupSocket.Pull(bell.pull.address, other.pull.password));
    }

    @Test
    void sleepRunsItsCourseWhateverAStrangerSends() throws IOException {
        sendNearMisses();
        long start = System.nanoTime();
        bell.await(100 * WakeupSocket.MILLISECOND);
        assertThat(System.nanoTime() - start).isGreaterThan(90 * WakeupSocket.MILLISECOND);
        assertThat(bell.takeRing()).isFalse();
    }

    @Test
    void ringsAreHeardAmongAStrangersDatagrams() throws Exception {
        sendNearMisses();
        bell.ringOwn();
        bell.await(FOR_EVER);
        assertThat(bell.takeRing()).isFalse();

        Task<Boolean> sleeper = Await.start(() -> {
            bell.await(FOR_EVER);
            return bell.takeRing();
        });
        sendNearMisses();
        other.ring(bell.pull);
        assertThat(sleeper.join()).isTrue();
    }
}
