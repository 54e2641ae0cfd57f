package karmi.transport.udp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.transport.udp.internal.protocol.DatagramFormat;

/**
 * A bad network on loopback, in front of one listener. It loses, duplicates and holds back a tenth of all datagrams, or
 * else records them all.
 */
final class UdpRelay implements AutoCloseable {
    private static final double SHARE = 0.1;

    private record Held(DatagramChannel via, ByteBuffer datagram, SocketAddress to) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Recorded(SocketAddress client, boolean fromClient, byte[] bytes) {
        byte kind() {
            return bytes[DatagramFormat.KIND_AT];
        }
    }

    final Queue<Recorded> recorded = new ConcurrentLinkedQueue<>();
    final AtomicInteger lost = new AtomicInteger();
    final AtomicInteger duplicated = new AtomicInteger();
    final AtomicInteger reordered = new AtomicInteger();

    /** Where the server's datagrams came from. */
    final Set<SocketAddress> sources = ConcurrentHashMap.newKeySet();

    private final Selector selector = Selector.open();
    private final Map<SocketAddress, DatagramChannel> backs = new ConcurrentHashMap<>();
    private final List<Held> held = new ArrayList<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(DatagramFormat.LARGEST + DatagramFormat.TRAILER);
    private final Thread thread = new Thread(this::run, "relay");
    private final InetSocketAddress server;
    private final SplittableRandom random;
    private final DatagramChannel front;
    private final double share;
    private volatile DatagramChannel disguise;
    private volatile boolean closed;

    UdpRelay(String address, long seed) throws IOException {
        this(address, seed, SHARE);
    }

    static UdpRelay recording(String address) throws IOException {
        return new UdpRelay(address, 0, 0);
    }

    private UdpRelay(String address, long seed, double share) throws IOException {
        this.share = share;
        server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port(address));
        random = new SplittableRandom(seed);
        front = open(null);
        thread.setDaemon(true);
        thread.start();
    }

    static int port(String address) {
        return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
    }

    String address() {
        return "udp:127.0.0.1:" + front.socket().getLocalPort();
    }

    /** Sends as if from this client. */
    void toServer(SocketAddress client, byte[] datagram) throws IOException {
        backs.get(client).send(ByteBuffer.wrap(datagram), server);
    }

    /** Sends as if from the server. */
    void toClient(SocketAddress client, byte[] datagram) throws IOException {
        front.send(ByteBuffer.wrap(datagram), client);
    }

    /** The server will see both at one port. */
    void disguiseNextClientAs(SocketAddress client) {
        disguise = backs.get(client);
    }

    private DatagramChannel open(SocketAddress client) throws IOException {
        DatagramChannel channel =
                UdpSockets.open(server.getAddress()).bind(new InetSocketAddress(server.getAddress(), 0));
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, client);
        return channel;
    }

    private void run() {
        try {
            while (!closed) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    forward((DatagramChannel) key.channel(), (SocketAddress) key.attachment());
                }
                selector.selectedKeys().clear();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void forward(DatagramChannel channel, SocketAddress client) throws IOException {
        SocketAddress source = channel.receive(buffer.clear());
        if (source == null) {
            return;
        }
        if (share == 0) {
            byte[] bytes = Arrays.copyOf(buffer.array(), buffer.position());
            recorded.add(new Recorded(client == null ? source : client, client == null, bytes));
        }
        if (client != null) {
            sources.add(source);
            mistreat(front, client);
            return;
        }
        if (!backs.containsKey(source)) {
            backs.put(source, disguise != null ? disguise : open(source));
            disguise = null;
        }
        mistreat(backs.get(source), server);
    }

    private void mistreat(DatagramChannel via, SocketAddress to) throws IOException {
        if (random.nextDouble() < share) {
            lost.incrementAndGet();
            return;
        }
        if (random.nextDouble() < share) {
            duplicated.incrementAndGet();
            hold(via, to);
        }
        if (random.nextDouble() < share) {
            reordered.incrementAndGet();
            hold(via, to);
            return;
        }
        via.send(buffer.flip(), to);
        while (!held.isEmpty() && random.nextBoolean()) {
            Held late = held.remove(random.nextInt(held.size()));
            late.via.send(late.datagram, late.to);
        }
    }

    private void hold(DatagramChannel via, SocketAddress to) {
        ByteBuffer copy = ByteBuffer.allocate(buffer.position()).put(buffer.array(), 0, buffer.position());
        held.add(new Held(via, copy.flip(), to));
    }

    @Override
    public void close() throws IOException {
        closed = true;
        selector.wakeup();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }
}
