package jp.internal.output;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlLink;

/**
 * Where a node's prints go, and those that come from the nodes below it in the tree. A print has reached the job's standard
 * output or error when it returns, and that alone makes the order causal.
 */
public abstract class NodeOutput implements ControlAcceptor.Host, IntConsumer {
    static final int OUT = 0;
    static final int ERR = 1;

    private final Map<Integer, ControlLink> below = new ConcurrentHashMap<>();
    private volatile boolean closed;

    NodeOutput() {}

    /**
     * Writes the bytes with no other print in between.
     *
     * @param stream {@link #OUT} or {@link #ERR}
     * @return false if they could not be written
     */
    abstract boolean print(int stream, byte[] bytes, int offset, int length);

    /** Takes all pieces of another node's print, with no other print in between, and gives the answer. */
    abstract int pass(IncomingPrint print);

    @Override
    public final void serve(int node, ControlLink link) {
        below.put(node, link);
        // Whatever ends this, the node's prints then fail rather than wait for ever, and it tells the launcher.
        try (link) {
            IncomingPrint print = new IncomingPrint(link.in);
            while (true) {
                print.begin();
                int answer = pass(print);
                if (closed || print.isBroken()) {
                    return;
                }
                link.out.write(answer);
                link.out.flush();
            }
        } catch (IOException e) {
            // As above.
        }
    }

    /** Hears of a death. A node that died in the middle of a large print must not keep the others from printing. */
    @Override
    public void accept(int deadNode) {
        ControlLink link = below.get(deadNode);
        if (link != null) {
            link.close();
        }
    }

    /** Drops all later prints. Does not wait for one that is blocked. */
    public void close() {
        closed = true;
        for (ControlLink link : below.values()) {
            link.close();
        }
    }

    final boolean isClosed() {
        return closed;
    }
}
