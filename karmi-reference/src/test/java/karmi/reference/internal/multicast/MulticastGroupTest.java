package karmi.reference.internal.multicast;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import karmi.transport.spi.host.PortRange;
import org.junit.jupiter.api.Test;

class MulticastGroupTest {
    private static final PortRange ANY = new PortRange(0, 0);

    private static MulticastGroup group(int secret) {
        return new MulticastGroup(new byte[] {(byte) secret});
    }

    @Test
    void onlyAnUnalteredDatagramOfTheSameSecretOpens() {
        InvalidationDatagram datagram = new InvalidationDatagram(
                InvalidationDatagram.Kind.INVALIDATE,
                3,
                InvalidationDatagram.only(InvalidationDatagram.MOST_MEMBERS - 1),
                5,
                -6,
                7);
        byte[] sealed = group(1).seal(datagram).array();
        assertThat(sealed).hasSize(MulticastGroup.LARGEST_SEALED);
        MulticastGroup same = group(1);
        assertThat(same.open(ByteBuffer.wrap(sealed.clone()))).isEqualTo(datagram);
        assertThat(group(2).open(ByteBuffer.wrap(sealed))).isNull();
        for (int i = 0; i < sealed.length; i++) {
            byte[] altered = sealed.clone();
            altered[i] ^= 1;
            assertThat(same.open(ByteBuffer.wrap(altered))).isNull();
            assertThat(same.open(ByteBuffer.wrap(Arrays.copyOf(sealed, i)))).isNull();
        }
    }

    @Test
    void eachSecretHasItsOwnGroupWithinTheOrganizationAndTheAllowedPorts() throws Exception {
        for (String text : List.of("127.0.0.1", "::1")) {
            InetAddress local = InetAddress.getByName(text);
            Set<InetAddress> groups = new HashSet<>();
            Set<Integer> ports = new HashSet<>();
            for (int secret = 0; secret < 50; secret++) {
                InetSocketAddress address = group(secret).addressFor(local, ANY);
                assertThat(address).isEqualTo(group(secret).addressFor(local, ANY));
                assertThat(address.getAddress()).hasSameClassAs(local).matches(InetAddress::isMCOrgLocal);
                assertThat(address.getPort()).isBetween(20_000, 31_999);
                groups.add(address.getAddress());
                ports.add(group(secret)
                        .addressFor(local, new PortRange(7000, 7002))
                        .getPort());
            }
            assertThat(groups).hasSize(50);
            assertThat(ports).containsExactlyInAnyOrder(7000, 7001, 7002);
        }
    }

    @Test
    void nothingJoinsOnLoopback() {
        assertThat(MulticastSockets.join(group(1), List.of(InetAddress.getLoopbackAddress()), ANY))
                .isNull();
    }
}
