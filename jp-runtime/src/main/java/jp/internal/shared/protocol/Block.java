package jp.internal.shared.protocol;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What a node knows of one block of an array. Guarded by its {@link Coherence}. */
final class Block {
    /** A fetch, a diff or a claim that has had no answer yet. */
    static final class Request {
        final Message message;

        /** The node that has it. */
        int at;

        /** How many nodes have been tried in the search for a home that a dead node was the way to. */
        int searched;

        /** For a diff: whether the home's messages include it by now. */
        boolean applied;

        Request(Message message) {
            this.message = message;
        }
    }

    final Replica replica;
    final int index;

    /** This node, or one that has been the home and knows a later one. Only a home's own messages change it, so it never goes back. */
    int home;

    /** At the home: the other nodes that get the updates. Every valid copy is among them. */
    @Nullable
    BitSet sharers;

    /** At the home: the node whose changes were the last to be published. */
    int lastWriter = Coherence.NOBODY;

    /** At the home: how many times in a row that was the {@link #lastWriter}, as far as it matters. */
    int writesInARow;

    /** Whether this node has ever asked to become the home. */
    boolean claimed;

    /** At the home: whether it holds nothing but zeros, since nobody has begun to write it. */
    boolean blank;

    /** Whether this node may have changed it since it was last published. */
    boolean dirty;

    /** How many updates have come since it was last read. */
    int unreadUpdates;

    /** The dead node that took it along. */
    int lostWith = Coherence.NOBODY;

    @Nullable
    Request fetch;

    @Nullable
    Request diff;

    Block(Replica replica, int index, int home, boolean blank) {
        this.replica = replica;
        this.index = index;
        this.home = home;
        this.blank = blank;
    }

    boolean isHome() {
        return home == replica.node.self;
    }

    /** Whether no other node has a copy, so that a write needs neither a twin nor a notice. */
    boolean isExclusive() {
        return isHome() && (sharers == null || sharers.isEmpty());
    }

    BitSet sharers() {
        if (sharers == null) {
            sharers = new BitSet();
        }
        return sharers;
    }

    /** This node's changes that the home's messages do not include yet. */
    @Nullable
    Patch unappliedChanges() {
        return diff == null || diff.applied ? null : diff.message.patch();
    }
}
