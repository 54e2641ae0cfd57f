package karmi.transport.udp;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A direct buffer for one datagram, lent for a moment. One for each link or thread would not fit a small JVM. */
final class DatagramBufferPool {
    private static final int SIZE = 64 << 10;
    private static final AtomicIntegerFieldUpdater<DatagramBufferPool> LENT =
            AtomicIntegerFieldUpdater.newUpdater(DatagramBufferPool.class, "lent");

    /** Direct memory is limited to the heap's size by default. These take a 32nd of it at most. */
    private static final DatagramBufferPool[] ALL = new DatagramBufferPool
            [(int) Math.max(4, Math.min(256, Runtime.getRuntime().maxMemory() / 32 / SIZE))];

    static {
        for (int i = 0; i < ALL.length; i++) {
            ALL[i] = new DatagramBufferPool(i);
        }
        ALL[0].buffer = ByteBuffer.allocateDirect(SIZE);
    }

    /** Giving it back is a store of 0, and no call, so that a stack overflow cannot lose it. */
    volatile int lent;

    final int number;
    private @Nullable ByteBuffer buffer;

    private DatagramBufferPool(int number) {
        this.number = number;
    }

    /** Prefers the one with this number, whose memory the caller's core may still have. */
    @SuppressWarnings("ThreadPriorityCheck") // The borrowers need a core to finish.
    static DatagramBufferPool borrow(int preferred) {
        if (ALL[preferred].take()) {
            return ALL[preferred];
        }
        while (true) {
            for (DatagramBufferPool pooled : ALL) {
                if (pooled.take()) {
                    return pooled;
                }
            }
            Thread.yield();
        }
    }

    private boolean take() {
        return lent == 0 && LENT.compareAndSet(this, 0, 1);
    }

    ByteBuffer buffer() {
        if (buffer == null) {
            buffer = ByteBuffer.allocateDirect(SIZE);
        }
        return buffer;
    }
}
