package karmi.transport.spi.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DatagramCipherTest {
    private static final String HEADER = "head";
    private static final String BODY = "pay 100 to Ada";

    private final byte[] key = Entropy.bytes(32);

    private DatagramCipher cipher() {
        return new DatagramCipher(key, HEADER.length());
    }

    private static ByteBuffer sealedBy(DatagramCipher sender) {
        ByteBuffer datagram = ByteBuffer.allocateDirect(100)
                .put(ISO_8859_1.encode(HEADER + BODY))
                .flip();
        sender.seal(datagram, 7);
        return datagram;
    }

    private static String textOf(ByteBuffer datagram) {
        return ISO_8859_1.decode(datagram.duplicate()).toString();
    }

    @Test
    void bodyIsHiddenFromAllButAHolderOfTheKeyWithTheSameContext() {
        ByteBuffer datagram = sealedBy(cipher());
        assertThat(textOf(datagram)).startsWith(HEADER).doesNotContain(BODY);
        assertThat(new DatagramCipher(Entropy.bytes(32), HEADER.length()).open(datagram, 7))
                .isFalse();
        DatagramCipher receiver = cipher();
        assertThat(receiver.open(datagram, 8)).isFalse();
        assertThat(receiver.open(datagram, 7)).isTrue();
        assertThat(textOf(datagram)).isEqualTo(HEADER + BODY);
    }

    @Test
    void sendersWithOneKeyNeverRepeatAKeyStreamAndOneReceiverHearsThemAll() {
        DatagramCipher[] senders = {cipher(), cipher(), cipher()};
        DatagramCipher receiver = cipher();
        Set<String> bodies = new HashSet<>();
        for (int number = 1; number <= 10; number++) {
            for (DatagramCipher sender : senders) {
                ByteBuffer datagram = sealedBy(sender);
                bodies.add(textOf(datagram.slice(HEADER.length(), BODY.length())));
                assertThat(receiver.open(datagram, 7)).isTrue();
                assertThat(receiver.number()).isEqualTo(number);
            }
        }
        assertThat(bodies).hasSize(30);
    }
}
