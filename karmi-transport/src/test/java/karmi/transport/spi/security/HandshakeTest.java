package karmi.transport.spi.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.waiting.BlockingTransfer;
import org.junit.jupiter.api.Test;

class HandshakeTest {
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final int CHALLENGE = 24;
    private static final int RESPONSE = 24 + Handshake.GREETING + 32;

    private final Handshake handshake = new Handshake(Entropy.bytes(32));
    private final byte[] greeting = Entropy.bytes(Handshake.GREETING);

    private FutureTask<Void> startClient(MemoryLink link) {
        FutureTask<Void> client = new FutureTask<>(() -> {
            handshake.authenticate(new BlockingTransfer(link, LIMIT), greeting);
            return null;
        });
        new Thread(client).start();
        return client;
    }

    @Test
    void proofIsTheJdksHmac() throws Exception {
        for (int length : new int[] {16, 64, 65, 200}) {
            byte[] secret = Entropy.bytes(length);
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, "HmacSHA256"));
            mac.update((byte) 'C');
            assertThat(new Handshake(secret).proof((byte) 'C', greeting)).isEqualTo(mac.doFinal(greeting));
        }
    }

    @Test
    void responseIsGoodOnceOnly() throws Exception {
        MemoryLink toClient = new MemoryLink();
        MemoryLink toServer = new MemoryLink();
        FutureTask<Void> client = startClient(toClient.otherEnd());
        FutureTask<Handshake.ProvenClient> server =
                new FutureTask<>(() -> handshake.challenge(new BlockingTransfer(toServer.otherEnd(), LIMIT)));
        new Thread(server).start();
        toClient.write(new BlockingTransfer(toServer, LIMIT).receive(CHALLENGE));
        ByteBuffer response = new BlockingTransfer(toClient, LIMIT).receive(RESPONSE);
        toServer.write(response.duplicate());
        assertThat(server.get().greeting().array()).isEqualTo(greeting);
        toClient.write(server.get().welcome());
        client.get();

        MemoryLink second = new MemoryLink();
        second.write(response);
        assertThatThrownBy(() -> handshake.challenge(new BlockingTransfer(second.otherEnd(), LIMIT)))
                .hasMessageContaining("did not prove");
    }

    @Test
    void serverMustProveTheSecretToo() throws IOException {
        MemoryLink link = new MemoryLink();
        FutureTask<Void> client = startClient(link.otherEnd());
        link.write(ByteBuffer.allocate(CHALLENGE).putLong(0, 0x4B61_524D_4900_0002L));
        ByteBuffer clientsProof =
                new BlockingTransfer(link, LIMIT).receive(RESPONSE).position(RESPONSE - 32);
        link.write(ByteBuffer.wrap(new byte[] {1}));
        link.write(clientsProof);
        assertThatThrownBy(client::get).hasMessageContaining("it did not prove the secret");
    }
}
