package karmi.transport.spi.waiting;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import karmi.transport.Link;

/** Blocking transfers over a link, all within one time limit. Interrupts are ignored and kept. */
public final class BlockingTransfer implements BlockingBytes, AutoCloseable {
    private final Link link;
    private final Duration limit;
    private final long deadline;
    private final SelectorWaiter waiter = new SelectorWaiter();

    public BlockingTransfer(Link link, Duration limit) {
        this.link = link;
        this.limit = limit;
        this.deadline = System.nanoTime() + limit.toNanos();
    }

    @Override
    public void send(ByteBuffer bytes) throws IOException {
        link.write(bytes);
        while (bytes.hasRemaining()) {
            link.watchWrite(waiter);
            sleep();
            link.write(bytes);
        }
    }

    @Override
    public ByteBuffer receive(int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        while (bytes.hasRemaining()) {
            int read = link.read(bytes);
            if (read < 0) {
                throw new EOFException("the connection was closed");
            }
            if (read == 0) {
                link.watchRead(waiter);
                sleep();
            }
        }
        return bytes.flip();
    }

    private void sleep() throws IOException {
        if (!waiter.sleepUntil(deadline)) {
            throw new IOException("no answer within " + limit.toMillis() + " ms");
        }
    }

    /** Leaves the link open. */
    @Override
    public void close() {
        waiter.close();
    }
}
