package contract;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.Waiter;

/** Any technology, with links that a test can break, and that can lose what is written to them. */
final class LinkBreakingTechnology implements Technology {
    /** What all keyed copies share. */
    static final class Plan {
        final AtomicInteger breaks = new AtomicInteger();
        volatile boolean silent;
        private final Set<Link> open = ConcurrentHashMap.newKeySet();
        private final AtomicLong fuse = new AtomicLong(Long.MAX_VALUE);
        private volatile int loss;

        void breakAll() {
            List.copyOf(open).forEach(Link::close);
        }

        /** The link that writes the byte after so many breaks there, and the next so many are taken and lost. */
        void breakAfter(long bytes, int lost) {
            loss = lost;
            fuse.set(bytes);
        }
    }

    final Plan plan;
    private final Technology inner;

    LinkBreakingTechnology(Technology inner, Plan plan) {
        this.inner = inner;
        this.plan = plan;
    }

    @Override
    public String scheme() {
        return inner.scheme();
    }

    @Override
    public Technology keyed(byte[] key) {
        return new LinkBreakingTechnology(inner.keyed(key), plan);
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        return inner.listen(link -> acceptor.accept(new Frail(link)));
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        return new Frail(inner.connect(address, timeout));
    }

    private final class Frail implements Link {
        /** A handshake is shorter than this, and is spared. */
        private static final int GREETING = 160;

        private final Link link;
        private boolean greeted;
        private int writes;
        private int toLose;

        Frail(Link link) {
            this.link = link;
            plan.open.add(this);
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            return link.read(into);
        }

        @Override
        public int write(ByteBuffer from) throws IOException {
            int offered = from.remaining();
            greeted |= offered > GREETING || ++writes > 3;
            if (plan.silent || toLose > 0) {
                int lost = plan.silent ? offered : Math.min(offered, toLose);
                toLose -= plan.silent ? 0 : lost;
                from.position(from.position() + lost);
                return lost;
            }
            long left = greeted ? plan.fuse.get() : Long.MAX_VALUE;
            if (left >= offered || !plan.fuse.compareAndSet(left, Long.MAX_VALUE)) {
                int count = link.write(from);
                plan.fuse.addAndGet(greeted ? -count : 0);
                return count;
            }
            int limit = from.limit();
            int count = link.write(from.limit(from.position() + (int) Math.max(0, left)));
            from.limit(limit);
            toLose = plan.loss;
            plan.breaks.incrementAndGet();
            close();
            return count;
        }

        @Override
        public void watchRead(Waiter waiter) throws IOException {
            link.watchRead(waiter);
        }

        @Override
        public void watchWrite(Waiter waiter) throws IOException {
            if (toLose > 0) {
                waiter.wake();
            } else {
                link.watchWrite(waiter);
            }
        }

        @Override
        public void close() {
            plan.open.remove(this);
            link.close();
        }
    }
}
