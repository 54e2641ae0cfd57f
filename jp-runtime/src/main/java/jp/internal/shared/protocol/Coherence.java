package jp.internal.shared.protocol;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jp.internal.shared.protocol.Block.Request;
import jp.internal.shared.protocol.Message.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One node's part of the protocol. No method waits: one that needs an answer names a node, with which the caller exchanges
 * {@link MessageBatch}es until it names {@link #NOBODY}. Its monitor guards all the node's {@link Replica}s.
 *
 * <p>A release is complete when every change has reached its home, and every other copy has been updated or invalidated. So an
 * acquire has nothing to do, and a write shows through any chain of messages.
 */
public final class Coherence {
    public static final int NOBODY = -1;

    /** After so many updates in a row that nobody read, a node gives up its copy. */
    private static final int UNREAD_UPDATES = 3;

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
    private final Map<Long, Replica> replicas = new HashMap<>();
    private final List<Block> dirty = new ArrayList<>();

    /** The blocks whose diffs are under way, and some whose diffs are done. */
    private final List<Block> diffing = new ArrayList<>();

    private long lastNumber;
    private volatile boolean quiet = true;

    public Coherence(int self, int nodeCount) {
        this.self = self;
        outbox = new Outbox(nodeCount);
        homes = new HomeService(self, outbox);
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
        diffing.stream().filter(block -> block.diff != null).forEach(block -> action.accept(block.replica));
    }

    /** Shows the patches that another node may yet apply. */
    public synchronized void forEachPatchUnderWay(Consumer<Patch> action) {
        Consumer<Message> show = message -> {
            if (message.patch() != null) {
                action.accept(message.patch());
            }
        };
        outbox.forEachUnacknowledged(show);
        for (Block block : diffing) {
            if (block.diff != null) {
                show.accept(block.diff.message);
            }
        }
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
        Block block = replica.block(index);
        if (replica.access(index) == Replica.INVALID && block.fetch == null && block.lostWith == NOBODY) {
            Request fetch = new Request(Message.of(toWrite ? Kind.FETCH_TO_WRITE : Kind.FETCH, block, null));
            if (route(block, fetch, block.home)) {
                block.fetch = fetch;
                replica.hold(1);
            }
        }
    }

    /** Sends a request on its way to the home, and returns false if no living node is. */
    private boolean route(Block block, Request request, int hint) {
        int to = hint == self ? block.home : hint;
        int dead = to;
        while (to == self || outbox.dead.get(to)) {
            if (request.searched == outbox.nodeCount()) {
                block.lostWith = dead;
                return false;
            }
            to = request.searched++;
        }
        outbox.send(to, request.message);
        request.at = to;
        return true;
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

    /** Sends the changes of the blocks that have been dirty for longest. No {@link #awaitedDiff} may be left. */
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
            boolean valid = replica.isValid(block.index);
            Request diff = new Request(Message.of(valid ? Kind.DIFF_OF_VALID : Kind.DIFF, block, changes));
            diffing.add(block);
            if (route(block, diff, block.home)) {
                block.diff = diff;
                replica.hold(1);
            } else {
                lose(block);
            }
        }
        replica.published(block.index, changes);
        block.dirty = false;
        replica.hold(-1);
    }

    /** A node that owes the answer to a diff. */
    public synchronized int awaitedDiff() {
        for (int last = diffing.size() - 1; last >= 0; last--) {
            Request diff = diffing.get(last).diff;
            if (diff != null) {
                return diff.at;
            }
            diffing.remove(last);
        }
        return NOBODY;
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
        Channel channel = to == NOBODY ? null : outbox.channel(to);
        MessageBatch batch =
                channel != null && (channel.hasOpenNotice() || channel.owesAcknowledgement) ? channel.take() : null;
        quiet = dirty.isEmpty() && awaitedDiff() == NOBODY && outbox.isSettled();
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
            channel.owesAcknowledgement |= oneWay && batch.values().length > 0;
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
                }
            }
            case UNUSED -> {
                if (block != null && home) {
                    homes.unused(block, from);
                }
            }
            default -> {
                if (block != null) {
                    handleAnswer(from, block, message);
                }
            }
        }
    }

    private void handleAnswer(int from, Block block, Message message) {
        Replica replica = block.replica;
        switch (message.kind()) {
            case DATA -> {
                if (message.patch() != null) {
                    replica.merge(block.index, message.patch(), block.unappliedChanges());
                }
                block.home = from;
                block.unreadUpdates = 0;
                replica.setAccess(block.index, Replica.UNREAD);
                endFetch(block);
            }
            case UPDATE -> update(from, block, message);
            case INVALIDATE -> {
                block.home = from;
                replica.setAccess(block.index, Replica.INVALID);
                if (replica.isKept()) {
                    replica.refetchSoon();
                }
            }
            case APPLIED -> {
                block.home = from;
                if (block.diff != null) {
                    block.diff.applied = true;
                }
            }
            case DONE -> endDiff(block);
            case GRANT -> {
                BitSet sharers = BitSet.valueOf(Objects.requireNonNull(message.sharers()));
                sharers.andNot(outbox.dead);
                block.sharers = sharers;
                block.home = self;
                block.lastWriter = block.diff == null ? NOBODY : self;
                block.blank = false;
                replica.hold(1);
                replica.revokeWrites(block.index);
                replica.setAccess(block.index, Replica.VALID);
            }
            case REDIRECT_FETCH -> refetch(block, message.node());
            case REDIRECT_DIFF -> rediff(block, message.node());
            default -> throw new IllegalStateException(message.kind() + " is no answer");
        }
    }

    private void update(int from, Block block, Message update) {
        Replica replica = block.replica;
        block.home = from;
        if (replica.hasElements()) {
            int race = replica.merge(block.index, Objects.requireNonNull(update.patch()), block.unappliedChanges());
            if (race != Replica.NO_RACE) {
                replica.raced(race, update.node());
            }
        } else {
            replica.forgetCopies();
        }
        if (replica.isKept()) {
            return;
        }
        if (replica.access(block.index) == Replica.VALID) {
            block.unreadUpdates = 0;
            replica.setAccess(block.index, Replica.UNREAD);
        }
        if (++block.unreadUpdates >= UNREAD_UPDATES && block.fetch == null) {
            outbox.send(from, Message.of(Kind.UNUSED, block, null));
        }
    }

    private void refetch(Block block, int hint) {
        if (block.fetch != null && (block.isHome() || !route(block, block.fetch, hint))) {
            endFetch(block);
        }
    }

    private void rediff(Block block, int hint) {
        Request diff = block.diff;
        if (diff == null) {
            return;
        }
        if (block.isHome()) {
            homes.update(block, self, Objects.requireNonNull(diff.message.patch()));
            endDiff(block);
        } else if (!route(block, diff, hint)) {
            lose(block);
            endDiff(block);
        }
    }

    private void lose(Block block) {
        block.replica.setAccess(block.index, Replica.INVALID);
        block.replica.changesLost(block.lostWith);
    }

    private static void endFetch(Block block) {
        if (block.fetch != null) {
            block.fetch = null;
            block.replica.hold(-1);
        }
    }

    private static void endDiff(Block block) {
        if (block.diff != null) {
            block.diff = null;
            block.replica.hold(-1);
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
                    recover(block, node);
                }
            }
        }
    }

    private void recover(Block block, int dead) {
        if (block.isHome()) {
            homes.drop(block, dead);
        } else if (!block.replica.isKept()) {
            block.replica.setAccess(block.index, Replica.INVALID);
        }
        if (block.fetch != null && block.fetch.at == dead) {
            refetch(block, dead);
        }
        if (block.diff != null && block.diff.at == dead) {
            rediff(block, dead);
        }
    }
}
