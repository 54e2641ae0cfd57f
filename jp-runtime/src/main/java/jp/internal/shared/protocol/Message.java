package jp.internal.shared.protocol;

import org.jspecify.annotations.Nullable;

/**
 * One step of the protocol, about one block.
 *
 * @param node the node that a redirection or a death names
 * @param sharers for a grant, the words of a {@code BitSet} of the other nodes that have copies
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public record Message(
        Kind kind,
        long array,
        int block,
        int node,
        @Nullable Patch patch,
        long @Nullable [] sharers) {
    /** What a message asks or says. */
    public enum Kind {
        /** To the home: send the block, and its later changes. */
        FETCH,
        /** The same, from a node that is about to write. It becomes the home if nobody has written the block yet. */
        FETCH_TO_WRITE,
        /** To the home: this node has changed these elements. */
        DIFF,
        /** The same, from a node whose copy is valid, and so can become the home. */
        DIFF_OF_VALID,
        /** To the home: this node has changed the block, and would rather become the home than send the changes. */
        CLAIM,
        /** To the home: nobody here reads the updates. */
        UNUSED,

        /** From the home: the whole block. With no patch, nobody has written it. */
        DATA,
        /** From the home: another node has changed these elements. */
        UPDATE,
        /** From the home: no more updates will come. */
        INVALIDATE,
        /** From the home: whatever follows includes your diff. */
        APPLIED,
        /** From the home: all copies include your diff. It also ends a claim. */
        DONE,
        /** From the home: you are the home now. */
        GRANT,

        /** The sender is not the home, and names a later one for the fetch. */
        REDIRECT_FETCH,
        /** The same for a diff. */
        REDIRECT_DIFF,
        /** A node has died. */
        DIED;

        /** Whether a release must wait until it has arrived, since its receiver could otherwise read an old value. */
        boolean isNotice() {
            return this == UPDATE || this == INVALIDATE || this == DIED;
        }
    }

    static Message of(Kind kind, Block block, @Nullable Patch patch) {
        return new Message(kind, block.replica.id(), block.index, 0, patch, null);
    }

    /** The answer to this message from a node that cannot serve it. */
    Message answer(Kind answer, int naming) {
        return new Message(answer, array, block, naming, null, null);
    }
}
