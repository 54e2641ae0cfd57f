package bench.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class FloorTest {
    @Test
    void servesOnlyOneClientAndOnlyWithThePassword() throws IOException {
        FloorServer.Invitation invitation = FloorServer.start("shm:1.2.3f:tcp:127.0.0.1:4711");
        assertThat(invitation.address()).isEqualTo("127.0.0.1");
        FloorServer.Invitation wrong = new FloorServer.Invitation(
                invitation.address(), invitation.port(), new byte[invitation.password().length]);
        assertThatIOException().isThrownBy(() -> Floor.connect(wrong));
        try (Floor floor = Floor.connect(invitation)) {
            for (int size : new int[] {0, 1, Floor.LARGEST, 0}) {
                floor.send(size);
            }
            assertThatIOException()
                    .isThrownBy(() -> Floor.connect(invitation))
                    .withMessageContaining("cannot be reached");
        }
    }
}
