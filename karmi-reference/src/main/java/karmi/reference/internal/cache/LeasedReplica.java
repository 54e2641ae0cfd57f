package karmi.reference.internal.cache;

import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CopyHolder;
import karmi.reference.spi.cache.CopyOffer;

/** One object's copy at a reader. All but a read lock the shelf. */
public final class LeasedReplica extends CopyValidity implements CacheProtocol.Replica {
    private final CopyHolder mirror;
    private final CopyEvictionQueue shelf;
    private final CacheBackoff thrift = new CacheBackoff();
    private final LeaseClocks clocks = new LeaseClocks();
    private boolean asking;

    /** Whether it has been read since the shelf last looked. */
    boolean used;

    public LeasedReplica(CopyHolder mirror, CopyEvictionQueue shelf) {
        this.mirror = mirror;
        this.shelf = shelf;
    }

    /** Every read looks at the clock, since a process can be frozen for any time without learning of it. */
    @Override
    public boolean read() {
        long end = until;
        if (end == 0 || !clocks.isBefore(end, System.currentTimeMillis())) {
            return false;
        }
        thrift.read();
        if (!used) {
            used = true;
        }
        return true;
    }

    @Override
    public boolean refresh() {
        if (shelf.capacity == 0 || !thrift.mayAsk()) {
            return false;
        }
        Question question;
        long askedMillis = System.currentTimeMillis();
        synchronized (shelf) {
            // Other reads go to the home meanwhile, also those that the keys of the arriving state make.
            if (asking) {
                return false;
            }
            question = ask(PositiveClock.now());
            asking = true;
        }
        try {
            CopyOffer offer = mirror.ask(question.stamp(), shelf.largest());
            boolean near = mirror.isNear();
            synchronized (shelf) {
                boolean taken = take(question, offer, near);
                if (taken) {
                    clocks.renew(askedMillis, offer.leaseNanos());
                }
                return taken;
            }
        } finally {
            synchronized (shelf) {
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
            thrift.lost();
        }
        if (offer.kind() == CopyOffer.Kind.COPY && stands(question) && mirror.replace(offer.state())) {
            shelf.put(this, offer.bytes());
            thrift.got(offer.bytes(), near);
            accept(question, offer);
            return true;
        }
        if (offer.kind() == CopyOffer.Kind.NONE) {
            thrift.refused();
        } else {
            thrift.wasted();
        }
        clear();
        return false;
    }

    @Override
    public void invalidate() {
        synchronized (shelf) {
            if (revoke()) {
                thrift.lost();
            }
            clear();
        }
    }

    /** A state with a reader inside stays on the shelf until its turn comes. */
    private void clear() {
        if (shelf.holds(this) && mirror.replace(null)) {
            shelf.remove(this);
        }
    }

    @Override
    public void reconsider() {
        thrift.reconsider();
    }

    @Override
    public void bypassed() {
        thrift.skip();
    }
}
