package jp.internal.shared.protocol;

import java.util.BitSet;
import java.util.Objects;
import jp.internal.shared.protocol.Message.Kind;

/** What a node does for the blocks whose home it is: it serves copies, applies diffs, keeps copies up to date, and hands blocks on. */
final class HomeService {
    /** Writers that take turns at a barrier often send two diffs in a row, since their order changes. */
    private static final int WRITES_TO_MOVE = 3;

    private final int self;
    private final Outbox outbox;

    HomeService(int self, Outbox outbox) {
        this.self = self;
        this.outbox = outbox;
    }

    void fetch(Block block, int from, Message fetch) {
        if (block.blank && fetch.kind() == Kind.FETCH_TO_WRITE && block.replica.mayGiveUpHome()) {
            grant(block, from);
            outbox.sendInOrder(from, fetch.answer(Kind.REDIRECT_FETCH, from));
            return;
        }
        Patch all = block.blank ? null : block.replica.snapshot(block.index);
        block.sharers().set(from);
        outbox.send(from, Message.of(Kind.DATA, block, all));
    }

    void diff(Block block, int from, Message diff) {
        Replica replica = block.replica;
        Patch changes = Objects.requireNonNull(diff.patch());
        replica.willWrite(block.index);
        int race = replica.merge(block.index, changes, block.unappliedChanges());
        if (race != Replica.NO_RACE) {
            replica.raced(race, from);
        }
        // A block follows its first writer, and later one that is its only writer for a while. One with several stays.
        boolean first = block.lastWriter == Coherence.NOBODY;
        update(block, from, changes);
        boolean follows = first || block.writesInARow == WRITES_TO_MOVE;
        outbox.send(from, Message.of(Kind.APPLIED, block, null));
        if (follows && diff.kind() == Kind.DIFF_OF_VALID && block.sharers().get(from) && replica.mayGiveUpHome()) {
            grant(block, from);
        }
        outbox.sendInOrder(from, Message.of(Kind.DONE, block, null));
    }

    void claim(Block block, int from) {
        if (!block.dirty && block.sharers().get(from) && block.replica.mayGiveUpHome()) {
            grant(block, from);
        }
    }

    /** Sends a writer's changes to the other copies. A node that read a block in the last round will read it again. */
    void update(Block block, int writer, Patch changes) {
        block.writesInARow = block.lastWriter == writer ? Math.min(block.writesInARow + 1, WRITES_TO_MOVE) : 1;
        block.lastWriter = writer;
        BitSet sharers = block.sharers();
        Message update = new Message(Kind.UPDATE, block.replica.id, block.index, writer, changes, null);
        for (int node = sharers.nextSetBit(0); node >= 0; node = sharers.nextSetBit(node + 1)) {
            if (node != writer) {
                outbox.send(node, update);
            }
        }
    }

    /** Only the home ends a subscription. A sharer that did so itself could be overtaken by its own next fetch. */
    void unused(Block block, int from) {
        if (block.sharers().get(from)) {
            outbox.send(from, Message.of(Kind.INVALIDATE, block, null));
            drop(block, from);
        }
    }

    void drop(Block block, int sharer) {
        block.sharers().clear(sharer);
        block.replica.revokeWrites(block.index);
    }

    private void grant(Block block, int to) {
        BitSet others = (BitSet) block.sharers().clone();
        others.clear(to);
        others.clear(self);
        outbox.sendInOrder(to, new Message(Kind.GRANT, block.replica.id, block.index, 0, null, others.toLongArray()));
        block.home = to;
        block.sharers = null;
        block.replica.setAccess(block.index, Replica.INVALID);
        block.replica.hold(block.blank ? 0 : -1);
        block.blank = false;
    }
}
