package karmi.transport.udp.internal.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import karmi.transport.udp.UdpTechnology;
import karmi.transport.udp.internal.protocol.DatagramFormat;
import org.junit.jupiter.api.Test;

/** What a link and a listener let in, without sockets. */
class DatagramAuthenticatorTest {
    private static final byte[] KEY = new byte[UdpTechnology.KEY_BYTES];
    private static final long LINK = 4711;
    private static final InetSocketAddress ADDRESS = new InetSocketAddress(InetAddress.getLoopbackAddress(), 5000);

    private final DatagramSeal listener = DatagramSeal.server(KEY, 99);
    private final HandshakeCookies cookies = new HandshakeCookies(new byte[UdpTechnology.KEY_BYTES]);

    private record Ends(DatagramAuthenticator client, DatagramAuthenticator server) {}

    private static byte[] sealed(DatagramAuthenticator from, byte kind, long link) {
        ByteBuffer datagram = ByteBuffer.allocate(100);
        DatagramFormat.signal(datagram, kind, link, 0);
        from.seal(datagram);
        return Arrays.copyOf(datagram.array(), datagram.limit());
    }

    private static boolean admits(DatagramAuthenticator authenticator, byte[] datagram) {
        return authenticator.admit(ByteBuffer.wrap(datagram));
    }

    private ByteBuffer openOf(DatagramAuthenticator client) {
        ByteBuffer open = ByteBuffer.wrap(sealed(client, DatagramFormat.OPEN, 0));
        assertThat(listener.open(open)).isTrue();
        return open;
    }

    /** Gives the client's second {@code OPEN}. */
    private ByteBuffer challenge(DatagramAuthenticator client) {
        ByteBuffer datagram = openOf(client);
        assertThat(cookies.hasCookie(datagram, ADDRESS)).isFalse();
        cookies.challenge(datagram, ADDRESS);
        listener.close(datagram);
        assertThat(client.admit(datagram)).isTrue();
        return openOf(client);
    }

    private Ends connect(long nonce, long link) {
        DatagramAuthenticator client = DatagramAuthenticator.client(KEY, nonce);
        DatagramAuthenticator server = DatagramAuthenticator.server(KEY, listener, challenge(client), link);
        assertThat(admits(client, sealed(server, DatagramFormat.ACCEPT, link))).isTrue();
        return new Ends(client, server);
    }

    @Test
    void datagramPassesOnceWholeAndOnlyAtItsOwnDestination() {
        Ends own = connect(1, LINK);
        Ends other = connect(2, LINK + 1);
        for (byte kind :
                new byte[] {DatagramFormat.OPEN, DatagramFormat.DATA, DatagramFormat.STATUS, DatagramFormat.RESET}) {
            byte[] datagram = sealed(own.client, kind, LINK);
            for (int bit = 0; bit < 8 * datagram.length; bit++) {
                byte[] changed = datagram.clone();
                changed[bit / 8] ^= (byte) (1 << bit % 8);
                assertThat(admits(own.server, changed)).as("bit %d", bit).isFalse();
                assertThat(admits(own.server, Arrays.copyOf(datagram, bit / 8))).isFalse();
            }
            assertThat(admits(own.client, datagram)).as("reflected").isFalse();
            assertThat(admits(other.server, datagram)).as("at another link").isFalse();
            assertThat(admits(own.server, datagram)).isTrue();
            assertThat(admits(own.server, datagram)).as("again").isEqualTo(kind == DatagramFormat.RESET);
        }
    }

    @Test
    void openingClientTakesNoAnswerThatWasMeantForAnother() {
        byte[] accept = sealed(connect(1, LINK).server, DatagramFormat.ACCEPT, LINK);
        assertThat(admits(DatagramAuthenticator.client(KEY, 2), accept)).isFalse();
        assertThat(admits(DatagramAuthenticator.client(KEY, 1), accept)).isTrue();
    }

    @Test
    void cookieServesOneAddressAndNonceAndLapsesBeforeItsUseIsForgotten() {
        ByteBuffer open = challenge(DatagramAuthenticator.client(KEY, 0));
        assertThat(cookies.hasCookie(open, ADDRESS)).isTrue();
        assertThat(cookies.hasCookie(open, new InetSocketAddress(ADDRESS.getAddress(), 5001)))
                .isFalse();
        byte[] otherKey = {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
        assertThat(new HandshakeCookies(otherKey).hasCookie(open, ADDRESS)).isFalse();
        assertThat(cookies.hasCookie(
                        ByteBuffer.allocate(100).put(open.duplicate()).putLong(DatagramFormat.NONCE_AT, 1), ADDRESS))
                .isFalse();
        cookies.spend(open);
        for (int nonce = 1; nonce <= HandshakeCookies.REMEMBERED; nonce++) {
            assertThat(cookies.isSpent(open)).isTrue();
            ByteBuffer later = challenge(DatagramAuthenticator.client(KEY, nonce));
            assertThat(cookies.hasCookie(later, ADDRESS)).isTrue();
            cookies.spend(later);
        }
        assertThat(cookies.isSpent(open)).as("memory is bounded").isFalse();
        assertThat(cookies.hasCookie(open, ADDRESS)).isFalse();
    }

    @Test
    void windowAgreesWithASetOfAllNumbers() {
        SplittableRandom random = new SplittableRandom(1);
        ReplayWindow window = new ReplayWindow(5);
        Set<Long> seen = new HashSet<>();
        long highest = 5;
        for (int i = 0; i < 100_000; i++) {
            long reach = 1L << random.nextInt(12);
            long number = highest + random.nextLong(-reach, random.nextInt(100) == 0 ? reach : 3);
            boolean fresh = number > 5 && number > highest - ReplayWindow.SIZE && seen.add(number);
            assertThat(window.pass(number)).isEqualTo(fresh);
            highest = Math.max(highest, number);
        }
    }
}
