package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.serial.SerialSettings.Compression;
import org.junit.jupiter.api.Test;

/** Automatic compression, over a socket on loopback whose far end takes the bytes at a set rate. */
class SocketTest {
    private static final int SIZE = 4 << 20;
    private static final int CHUNK = 32 * 1024;
    private static final int SLOW_NANOS_PER_BYTE = 200;

    /** Four values, each in a run of 64, which LZ4 shrinks to about a tenth. */
    private static byte[] compressible() {
        Random random = new Random(1);
        byte[] data = new byte[SIZE];
        for (int i = 0; i < SIZE; i += 64) {
            Arrays.fill(data, i, i + 64, (byte) random.nextInt(4));
        }
        return data;
    }

    @Test
    void slowLinkGetsCompressedData() throws Exception {
        assertThat(bytesToSend(compressible(), SLOW_NANOS_PER_BYTE)).isLessThan(SIZE / 2);
    }

    /** A busy machine can make any link slow for a while, so one connection of many must find it fast. */
    @Test
    void fastLinkGetsTheDataAsItIs() throws Exception {
        byte[] data = compressible();
        long most = 0;
        for (int attempt = 0; attempt < 200 && most < SIZE; attempt++) {
            most = Math.max(most, bytesToSend(data, 0));
        }
        assertThat(most).isGreaterThan(SIZE);
    }

    private static long bytesToSend(byte[] data, int nanosPerByte) throws Exception {
        try (ServerSocket server = new ServerSocket();
                Socket sending = new Socket()) {
            if (nanosPerByte > 0) {
                // Otherwise the kernel would take the whole message at once.
                server.setReceiveBufferSize(2 * CHUNK);
                sending.setSendBufferSize(2 * CHUNK);
            }
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            sending.connect(server.getLocalSocketAddress());
            sending.setTcpNoDelay(true);
            try (Socket receiving = server.accept()) {
                FutureTask<Object> received = new FutureTask<>(() -> {
                    Decoder decoder = new Decoder(ObjectPolicy.COPY_ALL, Link.RECEIVER);
                    decoder.begin(new Source(new DataInputStream(receiving.getInputStream()), nanosPerByte));
                    return decoder.readObject();
                });
                new Thread(received, "receiver").start();
                DataOutputStream out = new DataOutputStream(sending.getOutputStream());
                Sink sink = new Sink(out);
                Encoder encoder = new Encoder(ObjectPolicy.COPY_ALL, Link.SENDER.withCompression(Compression.AUTO));
                encoder.begin(sink);
                encoder.writeObject(data);
                sink.flush(encoder.end());
                assertThat(Arrays.equals((byte[]) received.get(60, TimeUnit.SECONDS), data))
                        .isTrue();
                return out.size();
            }
        }
    }

    private record Sink(DataOutputStream out) implements ByteSink {
        @Override
        public ByteBuffer open() {
            return ByteBuffer.allocate(CHUNK).position(Integer.BYTES);
        }

        @Override
        public ByteBuffer flush(ByteBuffer full) {
            byte[] frame = new byte[full.position()];
            full.putInt(0, frame.length - Integer.BYTES).get(0, frame);
            try {
                out.write(frame);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return full.position(Integer.BYTES);
        }
    }

    private record Source(DataInputStream in, int nanosPerByte) implements ByteSource {
        @Override
        public ByteBuffer open() {
            return next();
        }

        @Override
        public ByteBuffer next() {
            try {
                byte[] chunk = new byte[in.readInt()];
                in.readFully(chunk);
                LockSupport.parkNanos((long) nanosPerByte * chunk.length);
                return ByteBuffer.wrap(chunk);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
