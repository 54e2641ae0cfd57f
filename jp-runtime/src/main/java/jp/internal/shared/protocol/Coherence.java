package jp.internal.shared.protocol;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jp.internal.shared.protocol.Message.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One node's part of the protocol. No method waits: one that needs an answer names a node, with which the caller exchanges
 * {@link MessageBatch}es until it names {@link #NOBODY}. Its monitor guards all the node's {@link Replica}s.
 *
 * <p>A release is complete when every change has reached its home, and every other copy has been updated or invalidated, but for
 * what its own message carries to the receiver. So a write shows through any chain of messages.
 */
public final class Coherence {
    public static final int NOBODY = -1;

    private static final int NUMBER_BITS = 44;

    /** A block that was on a dead node is wanted. */
    public static final class LostException extends RuntimeException {
        private static final long serialVersionUID = 1;

        public final int deadNode;

        LostException(int deadNode) {
            this.deadNode = deadNode;
        }
    }

    public final int self;

    private final Outbox outbox;
    private final HomeService homes;
    private final CopyService copies;
    private final Map<Long, Replica> replicas = new HashMap<>();
    private final List<Block> dirty = new ArrayList<>();

    private long lastNumber;
    private volatile boolean quiet = true;

    public Coherence(int self, int nodeCount) {
        this.self = self;
        outbox = new Outbox(nodeCount);
        homes = new HomeService(self, outbox);
        copies = new CopyService(self, outbox, homes);
    }

    static int creatorOf(long id) {
        return (int) (id >>> NUMBER_BITS);
    }

    /** Lets other nodes name an array. One that was made here gets its id, which is positive. */
    public synchronized void add(Replica replica) {
        long id = replica.id != 0 ? replica.id : ((long) self << NUMBER_BITS) | ++lastNumber;
        replicas.put(id, replica);
        replica.id = id;
    }

    public synchronized @Nullable Replica find(long id) {
        return replicas.get(id);
    }

    public synchronized void remove(long id) {
        replicas.remove(id);
    }

    public synchronized Collection<Replica> replicas() {
        return List.copyOf(replicas.values());
    }

    /** Shows the arrays whose changes have yet to reach their homes. */
    public synchronized void forEachUnpublished(Consumer<Replica> action) {
        dirty.forEach(block -> action.accept(block.replica));
        copies.forEachDiffing(block -> action.accept(block.replica));
    }

    /** Shows the patches that another node may yet apply. */
    public synchronized void forEachPatchUnderWay(Consumer<Patch> action) {
        Consumer<Message> show = message -> {
            if (message.patch() != null) {
                action.accept(message.patch());
            }
        };
        outbox.forEachUnacknowledged(show);
        copies.forEachDiffing(block -> show.accept(Objects.requireNonNull(block.diff).message));
    }

    /**
     * Makes blocks readable, asking for at most so many at a time.
     *
     * @return a node that owes one of them
     * @throws LostException if one has died with its node
     */
    public synchronized int require(Replica replica, int first, int last, boolean toWrite, int most) {
        int awaited = NOBODY;
        for (int index = first, asked = 0; index <= last && asked < most; index++) {
            if (replica.access(index) == Replica.UNREAD) {
                replica.setAccess(index, Replica.VALID);
            } else if (replica.access(index) == Replica.INVALID) {
                prefetch(replica, index, toWrite);
                Block block = replica.block(index);
                if (block.fetch == null) {
                    throw new LostException(block.lostWith);
                }
                awaited = awaited == NOBODY ? block.fetch.at : awaited;
                asked++;
            }
        }
        return awaited;
    }

    /** Asks for a block if it is invalid. The request travels with the next batch to its home. */
    public synchronized void prefetch(Replica replica, int index, boolean toWrite) {
        copies.fetch(replica.block(index), toWrite);
    }

    /** Says that this node may have changed a block. */
    public synchronized void written(Replica replica, int index) {
        Block block = replica.block(index);
        if (!block.dirty && !block.isExclusive()) {
            dirty.add(block);
            block.dirty = true;
            replica.hold(1);
            quiet = false;
        }
    }

    /** Whether a release has nothing to do. This takes no lock. */
    public boolean isQuiet() {
        return quiet;
    }

    public synchronized int dirtyCount() {
        return dirty.size();
    }

    /**
     * Asks for the homes of the next blocks to be published, which is cheaper than sending their changes. A node claims a block only
     * once, so several writers cannot keep taking it from each other.
     *
     * @param least how many blocks are worth the round trip
     */
    public synchronized void claim(int count, int least) {
        List<Block> wanted = new ArrayList<>();
        for (int next = 0; count >= least && next < Math.min(count, dirty.size()); next++) {
            Block block = dirty.get(next);
            if (!block.isHome() && !block.claimed && block.diff == null && block.replica.isWorthClaiming(block.index)) {
                wanted.add(block);
            }
        }
        for (int next = 0; wanted.size() >= least && next < wanted.size(); next++) {
            wanted.get(next).claimed = true;
            copies.sendDiff(wanted.get(next), Kind.CLAIM, null);
        }
    }

    /** A node that owes an answer about one of the next blocks to be published. A block has at most one diff under way. */
    public synchronized int awaitedBeforePublishing(int count) {
        for (int next = 0; next < Math.min(count, dirty.size()); next++) {
            Block.Request diff = dirty.get(next).diff;
            if (diff != null) {
                return diff.at;
            }
        }
        return NOBODY;
    }

    /** Sends the changes of the blocks that have been dirty for longest, once nobody is {@link #awaitedBeforePublishing}. */
    public synchronized void publish(int count) {
        int done = 0;
        try {
            for (; done < count && done < dirty.size(); done++) {
                publish(dirty.get(done));
            }
        } finally {
            dirty.subList(0, done).clear();
        }
    }

    private void publish(Block block) {
        Replica replica = block.replica;
        Patch changes = block.isExclusive() ? null : replica.changes(block.index);
        if (changes != null && block.isHome()) {
            homes.update(block, self, changes);
        } else if (changes != null) {
            copies.sendDiff(block, replica.isValid(block.index) ? Kind.DIFF_OF_VALID : Kind.DIFF, changes);
        }
        replica.published(block.index, changes);
        block.dirty = false;
        replica.hold(-1);
    }

    /** A node, other than the given one, that owes the answer to a diff. */
    public synchronized int awaitedDiff(int except) {
        return copies.awaitedDiff(except);
    }

    /** Names this moment for {@link #unnoticed}. */
    public synchronized long mark() {
        return outbox.serial();
    }

    /** A node, other than the given one, that may still read a value which had been replaced at the mark. */
    public synchronized int unnoticed(long mark, int except) {
        return outbox.unnoticed(mark, except);
    }

    /** Ends a release, and gives the batch that its message must carry to a node, if any. */
    public synchronized @Nullable MessageBatch endRelease(int to) {
        outbox.advance();
        boolean diffing = copies.awaitedDiff(NOBODY) != NOBODY;
        Channel channel = to == NOBODY ? null : outbox.channel(to);
        MessageBatch batch = channel != null && (diffing || channel.hasOpenNotice() || channel.owesAcknowledgement)
                ? channel.take()
                : null;
        quiet = dirty.isEmpty() && !diffing && outbox.isSettled();
        return batch;
    }

    /** A node whose acknowledgement holds up an answer to the given one. */
    public synchronized int blockerFor(int node) {
        return outbox.blockerFor(node);
    }

    /** Whether a node has sent messages that have not been applied here. */
    public synchronized boolean lacksMessagesOf(int node) {
        return outbox.channel(node).hasGap();
    }

    /**
     * Counts a node's diffs that came here in vain, or gives zero if all those are known to have reached their homes. Until they have, a
     * message from that node is no release, since it counted on this one to be the home.
     */
    public synchronized long redirectedDiffsOf(int node) {
        Channel channel = outbox.channel(node);
        return channel.redirectedDiffs > channel.completedDiffs ? channel.redirectedDiffs : 0;
    }

    /** Says that a node has made a whole release since {@link #redirectedDiffsOf} gave this count. */
    public synchronized void diffsCompleted(int node, long count) {
        Channel channel = outbox.channel(node);
        channel.completedDiffs = Math.max(channel.completedDiffs, count);
    }

    /** A node that waits for an acknowledgement which no reply will bring. */
    public synchronized int owedAcknowledgement() {
        for (int node = 0; node < outbox.nodeCount(); node++) {
            if (outbox.channel(node).owesAcknowledgement) {
                return node;
            }
        }
        return NOBODY;
    }

    public synchronized MessageBatch outgoing(int to) {
        outbox.advance();
        outbox.channel(to).repeatIfFew();
        return outbox.channel(to).take();
    }

    /**
     * Applies a batch.
     *
     * @param oneWay whether it came with one of the program's messages, so that no reply acknowledges it
     */
    public synchronized void receive(int from, MessageBatch batch, boolean oneWay) {
        if (outbox.dead.get(from)) {
            return;
        }
        Channel channel = outbox.channel(from);
        try {
            channel.accept(batch, new Consumer<>() {
                @Override
                public void accept(Message message) {
                    handle(from, message);
                }
            });
        } finally {
            channel.owesAcknowledgement |= oneWay && !batch.messages().isEmpty();
            quiet &= outbox.isSettled();
        }
    }

    private void handle(int from, Message message) {
        if (message.kind() == Kind.DIED) {
            died(message.node());
            return;
        }
        Replica replica = replicas.get(message.array());
        Block block = replica == null ? null : replica.block(message.block());
        boolean home = block != null && block.isHome();
        int hint = block == null ? creatorOf(message.array()) : block.home;
        switch (message.kind()) {
            case FETCH, FETCH_TO_WRITE -> {
                if (block != null && home) {
                    homes.fetch(block, from, message);
                } else {
                    outbox.sendInOrder(from, message.answer(Kind.REDIRECT_FETCH, hint));
                }
            }
            case DIFF, DIFF_OF_VALID -> {
                if (block != null && home) {
                    homes.diff(block, from, message);
                } else {
                    outbox.sendInOrder(from, message.answer(Kind.REDIRECT_DIFF, hint));
                    outbox.channel(from).redirectedDiffs++;
                }
            }
            case CLAIM -> {
                if (block != null && home) {
                    homes.claim(block, from);
                }
                outbox.sendInOrder(from, message.answer(Kind.DONE, hint));
            }
            case UNUSED -> {
                if (block != null && home) {
                    homes.unused(block, from);
                }
            }
            default -> {
                if (block != null) {
                    copies.handleAnswer(from, block, message);
                }
            }
        }
    }

    /**
     * Gives up all copies, since any block's home may have moved to the dead node unnoticed. The others are told, so that no release
     * ends while one of them still trusts a copy that will get no more updates.
     */
    public synchronized void died(int node) {
        if (node == self || outbox.dead.get(node)) {
            return;
        }
        outbox.close(node);
        quiet = false;
        for (int other = 0; other < outbox.nodeCount(); other++) {
            if (other != self) {
                outbox.send(other, new Message(Kind.DIED, 0, 0, node, null, null));
            }
        }
        for (Replica replica : replicas.values()) {
            for (int index = 0; index < replica.blockCount(); index++) {
                Block block = replica.blockIfUsed(index);
                if (block != null) {
                    copies.recover(block, node);
                }
            }
        }
    }
}
