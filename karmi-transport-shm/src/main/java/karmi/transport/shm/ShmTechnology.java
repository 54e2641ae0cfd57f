package karmi.transport.shm;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import karmi.settings.KarmiSettings;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.tcp.TcpTechnology;

/**
 * Links through rings in shared memory. Each has a loopback socket beside it, which wakes a sleeping reader and shows that
 * the peer has died. When memory is short, that socket carries the bytes itself.
 *
 * <p>The memory is a file without a name, in {@code /dev/shm} or the directory that the system property {@code
 * karmi.shm.directory} names.
 */
public final class ShmTechnology implements Technology {
    private static final String PREFIX = "shm:";

    /** What a listener tells a new link: its slot, or {@link ShmSlotPool#FULL}, and the ticket that claims it. */
    private static final int OFFER = Integer.BYTES + Long.BYTES;

    private final Technology socketTechnology;
    private final String directory = KarmiSettings.SHM_DIRECTORY.orElse("/dev/shm");

    /** The peers' memory, for as long as a link uses it. Guarded by itself. */
    private final Map<String, WeakReference<ByteBuffer>> mapped = new HashMap<>();

    public ShmTechnology() {
        this(new TcpTechnology());
    }

    /** Takes the links' sockets from this technology, in place of any loopback port. */
    public ShmTechnology(Technology sockets) {
        socketTechnology = sockets;
    }

    @Override
    public String scheme() {
        return "shm";
    }

    @Override
    public int rank() {
        return 10;
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        ShmSlotPool pool = new ShmSlotPool(directory);
        try {
            return new ShmListener(pool, acceptor);
        } catch (IOException | RuntimeException | Error e) {
            pool.close();
            throw e;
        }
    }

    private final class ShmListener implements Listener, Consumer<Link> {
        private final ShmSlotPool pool;
        private final Consumer<Link> acceptor;
        private final Listener sockets;

        ShmListener(ShmSlotPool pool, Consumer<Link> acceptor) throws IOException {
            this.pool = pool;
            this.acceptor = acceptor;
            this.sockets = socketTechnology.listen(this);
        }

        @Override
        public void accept(Link socket) {
            ShmSlot slot = pool.take();
            Link link = slot == null ? socket : new ShmLink(socket, slot, ShmSlot.SERVER);
            ByteBuffer offer = ByteBuffer.allocate(OFFER)
                    .putInt(slot == null ? ShmSlotPool.FULL : slot.number)
                    .putLong(slot == null ? 0 : slot.ticket)
                    .flip();
            try {
                // A new socket has room for this much.
                socket.write(offer);
                acceptor.accept(link);
            } catch (IOException e) {
                link.close();
            }
        }

        @Override
        public String address() {
            return PREFIX + pool.name + ":" + sockets.address();
        }

        @Override
        public void close() {
            sockets.close();
            pool.close();
        }
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        int split = address.indexOf(':', PREFIX.length());
        if (!address.startsWith(PREFIX) || split < 0) {
            throw new IOException("the address " + address + " does not have the form shm:MEMORY:tcp:HOST:PORT");
        }
        ByteBuffer memory = memoryOf(address.substring(PREFIX.length(), split));
        Link socket = socketTechnology.connect(address.substring(split + 1), timeout);
        try (BlockingTransfer exchange = new BlockingTransfer(socket, timeout)) {
            ByteBuffer offer = exchange.receive(OFFER);
            int number = offer.getInt();
            if (number == ShmSlotPool.FULL) {
                return socket;
            }
            if (number < 0 || number >= ShmSlotPool.SLOTS) {
                throw new IOException("it does not offer shared memory");
            }
            ShmSlot slot = new ShmSlot(memory, number, offer.getLong());
            if (!slot.claim()) {
                throw new IOException("the connection was closed");
            }
            return new ShmLink(socket, slot, ShmSlot.CLIENT);
        } catch (IOException | RuntimeException | Error e) {
            socket.close();
            throw e;
        }
    }

    private ByteBuffer memoryOf(String name) throws IOException {
        // Looked up each time: once the peer has gone, its port may be a stranger's.
        String file = SharedFile.find(name);
        synchronized (mapped) {
            WeakReference<ByteBuffer> known = mapped.get(name);
            ByteBuffer memory = known == null ? null : known.get();
            if (memory == null) {
                for (Iterator<WeakReference<ByteBuffer>> all = mapped.values().iterator(); all.hasNext(); ) {
                    if (all.next().refersTo(null)) {
                        all.remove();
                    }
                }
                memory = SharedFile.map(file, ShmSlotPool.BYTES);
                mapped.put(name, new WeakReference<>(memory));
            }
            return memory;
        }
    }
}
