package jp.internal.shared.protocol;

import static jp.internal.shared.protocol.Coherence.NOBODY;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import jp.internal.shared.protocol.Block.Request;
import jp.internal.shared.protocol.Message.Kind;
import org.jspecify.annotations.Nullable;

/** What a node does for the blocks whose home is elsewhere: it sends their fetches, diffs and claims, and applies the home's answers. */
final class CopyService {
    /** After so many updates in a row that nobody read, a node gives up its copy. */
    private static final int UNREAD_UPDATES = 3;

    private final int self;
    private final Outbox outbox;
    private final HomeService homes;

    /** The blocks whose diffs are under way, and some whose diffs are done. */
    private final List<Block> diffing = new ArrayList<>();

    CopyService(int self, Outbox outbox, HomeService homes) {
        this.self = self;
        this.outbox = outbox;
        this.homes = homes;
    }

    /** Asks for a block if it is invalid, and has not been asked for. */
    void fetch(Block block, boolean toWrite) {
        if (!block.replica.isValid(block.index) && block.fetch == null && block.lostWith == NOBODY) {
            Request fetch = new Request(Message.of(toWrite ? Kind.FETCH_TO_WRITE : Kind.FETCH, block, null));
            if (route(block, fetch, block.home)) {
                block.fetch = fetch;
                block.replica.hold(1);
            }
        }
    }

    /** Sends a diff, or a claim in its place. The block must have neither under way. */
    void sendDiff(Block block, Kind kind, @Nullable Patch changes) {
        Request diff = new Request(Message.of(kind, block, changes));
        diffing.add(block);
        if (route(block, diff, block.home)) {
            block.diff = diff;
            block.replica.hold(1);
        } else if (changes != null) {
            lose(block);
        }
    }

    /** A node, other than the given one, that owes the answer to a diff. */
    int awaitedDiff(int except) {
        for (int last = diffing.size() - 1; last >= 0; last--) {
            Request diff = diffing.get(last).diff;
            if (diff == null) {
                Block moved = diffing.remove(diffing.size() - 1);
                if (last < diffing.size()) {
                    diffing.set(last, moved);
                }
            } else if (diff.at != except) {
                return diff.at;
            }
        }
        return NOBODY;
    }

    void forEachDiffing(Consumer<Block> action) {
        diffing.stream().filter(block -> block.diff != null).forEach(action);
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

    void handleAnswer(int from, Block block, Message message) {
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
                block.writesInARow = 1;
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
        Patch changes = diff.message.patch();
        if (changes == null) {
            endDiff(block);
        } else if (block.isHome()) {
            homes.update(block, self, changes);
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

    void recover(Block block, int dead) {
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
