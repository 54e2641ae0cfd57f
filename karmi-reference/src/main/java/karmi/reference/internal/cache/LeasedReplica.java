package karmi.reference.internal.cache;

import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CopyHolder;
import karmi.reference.spi.cache.CopyOffer;

/** One object's copy at a reader. All but a read lock the eviction queue. */
public final class LeasedReplica extends CopyValidity implements CacheProtocol.Replica {
    private final CopyHolder holder;
    private final CopyEvictionQueue queue;
    private final CacheBackoff backoff = new CacheBackoff();
    private final LeaseClocks clocks = new LeaseClocks();
    private boolean asking;

    /** Whether it has been read since the queue last looked. */
    boolean used;

    public LeasedReplica(CopyHolder holder, CopyEvictionQueue queue) {
        this.holder = holder;
        this.queue = queue;
    }

    /** Every read looks at the clock, since a process can be frozen for any time without learning of it. */
    @Override
    public boolean read() {
        long end = until;
        if (end == 0 || !clocks.isBefore(end, System.currentTimeMillis())) {
            return false;
        }
        backoff.read();
        if (!used) {
            used = true;
        }
        return true;
    }

    @Override
    public boolean refresh() {
        if (queue.capacity == 0 || !backoff.mayAsk()) {
            return false;
        }
        Question question;
        long askedMillis = System.currentTimeMillis();
        synchronized (queue) {
            // Other reads go to the home meanwhile, also those that the keys of the arriving state make.
            if (asking) {
                return false;
            }
            question = ask(PositiveClock.now());
            asking = true;
        }
        try {
            CopyOffer offer = holder.ask(question.stamp(), queue.largest());
            boolean near = holder.isNear();
            synchronized (queue) {
                boolean taken = take(question, offer, near);
                if (taken) {
                    clocks.renew(askedMillis, offer.leaseNanos());
                }
                return taken;
            }
        } finally {
            synchronized (queue) {
                asking = false;
            }
        }
    }

    private boolean take(Question question, CopyOffer offer, boolean near) {
        if (offer.kind() == CopyOffer.Kind.RENEWAL && stands(question)) {
            accept(question, offer);
            return true;
        }
        if (discard()) {
            backoff.lost();
        }
        if (offer.kind() == CopyOffer.Kind.COPY && stands(question) && holder.replace(offer.state())) {
            queue.put(this, offer.bytes());
            backoff.got(offer.bytes(), near);
            accept(question, offer);
            return true;
        }
        if (offer.kind() == CopyOffer.Kind.NONE) {
            backoff.refused();
        } else {
            backoff.wasted();
        }
        clear();
        return false;
    }

    @Override
    public void invalidate() {
        synchronized (queue) {
            if (revoke()) {
                backoff.lost();
            }
            clear();
        }
    }

    /** A state with a reader inside stays in the queue until its turn comes. */
    private void clear() {
        if (queue.holds(this) && holder.replace(null)) {
            queue.remove(this);
        }
    }

    @Override
    public void reconsider() {
        backoff.reconsider();
    }

    @Override
    public void bypassed() {
        backoff.skip();
    }
}
