package karmi.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import jdk.net.ExtendedSocketOptions;
import karmi.transport.tcp.spi.TcpLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TcpLinkTest {
    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void idleLinkIsProbed() throws IOException {
        try (SocketChannel channel = SocketChannel.open()) {
            assertThat(new TcpLink(channel).socket().getChannel().isOpen()).isTrue();
            assertThat(channel.getOption(StandardSocketOptions.SO_KEEPALIVE)).isTrue();
            assertThat(channel.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)).isEqualTo(15);
        }
    }
}
