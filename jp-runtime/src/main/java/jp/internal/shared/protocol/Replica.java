package jp.internal.shared.protocol;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One node's copy of a shared array, as the protocol sees it: a row of blocks. A subclass holds the elements. All but {@link
 * #isReadable} needs the monitor of {@link #node}.
 */
public abstract class Replica {
    /** From {@link #merge}: no element was written on two nodes at once. */
    protected static final int NO_RACE = -1;

    static final byte INVALID = 0;

    /** Valid, but the next read takes the slow path, so that the node learns whether it still uses the updates. */
    static final byte UNREAD = 1;

    static final byte VALID = 2;

    public final Coherence node;
    public final int length;

    /** A block has 2 to this power elements. */
    public final int shift;

    /** Whether the blocks whose home is here must stay here. */
    public boolean keepsHomes;

    private final byte[] access;
    private final @Nullable Block[] blocks;
    private final boolean blank;
    private int notValid;

    /** Zero until the array first leaves the node that made it. */
    long id;

    /** How many reasons there are not to drop the elements: written blocks whose home is here, changes, and open requests. */
    private int holds;

    /**
     * @param id zero for an array that is made on this node
     * @param blank whether such an array has only zeros so far
     */
    protected Replica(Coherence node, long id, int length, int shift, boolean blank) {
        this.node = node;
        this.id = id;
        this.length = length;
        this.shift = shift;
        this.blank = blank;
        access = new byte[length == 0 ? 0 : ((length - 1) >> shift) + 1];
        blocks = new Block[access.length];
        if (id == 0) {
            Arrays.fill(access, VALID);
            holds = blank ? 0 : access.length;
        } else {
            notValid = access.length;
        }
    }

    public final long id() {
        return id;
    }

    /** The node that made the array. */
    public final int creator() {
        return id == 0 ? node.self : Coherence.creatorOf(id);
    }

    public final int blockCount() {
        return access.length;
    }

    /** The number of elements in a block. */
    protected final int sizeOf(int block) {
        return Math.min(1 << shift, length - (block << shift));
    }

    /** Whether the blocks from the first to the last can be read with no more ado. This takes no lock. */
    public final boolean isReadable(int first, int last) {
        if (notValid != 0) {
            for (int block = first; block <= last; block++) {
                if (access[block] != VALID) {
                    return false;
                }
            }
        }
        // The elements are read after this, as they were written before the fence in setAccess.
        VarHandle.acquireFence();
        return true;
    }

    final byte access(int block) {
        return access[block];
    }

    final void setAccess(int block, byte now) {
        VarHandle.releaseFence();
        notValid += (access[block] == VALID ? 1 : 0) - (now == VALID ? 1 : 0);
        access[block] = now;
        if (now != VALID) {
            revokeWrites(block);
        }
    }

    final Block block(int index) {
        Block block = blocks[index];
        if (block == null) {
            block = blocks[index] = new Block(this, index, creator(), blank);
        }
        return block;
    }

    final @Nullable Block blockIfUsed(int index) {
        return blocks[index];
    }

    /** As {@link #isHome}, but it makes no record of a block that this node has never used. */
    public final boolean hasHomeHere(int index) {
        Block block = blocks[index];
        return block == null ? creator() == node.self : block.isHome();
    }

    /** At a block's home: whether it has only zeros, since nobody has begun to write it. */
    public final boolean isBlank(int index) {
        Block block = blocks[index];
        return block == null ? blank : block.blank;
    }

    final void hold(int change) {
        boolean before = holds > 0;
        holds += change;
        if (before != holds > 0) {
            reviewRetention();
        }
    }

    /** Whether the elements exist nowhere else, or are about to be needed. */
    protected final boolean isHeld() {
        return holds > 0;
    }

    protected final boolean isValid(int block) {
        return access[block] != INVALID;
    }

    protected final boolean isHome(int block) {
        return block(block).isHome();
    }

    protected final boolean isExclusive(int block) {
        return block(block).isExclusive();
    }

    protected final boolean isDirty(int block) {
        return block(block).dirty;
    }

    /** Says that this node is about to write a block. */
    protected final void willWrite(int index) {
        Block block = block(index);
        if (block.blank && block.isHome()) {
            block.blank = false;
            hold(1);
        }
    }

    /** Says that the elements were dropped, and are zeros again. That happens only while they are not {@link #isHeld}. */
    protected final void forgetCopies() {
        for (int index = 0; index < blocks.length; index++) {
            Block block = blocks[index];
            if (block != null && !block.isHome()) {
                setAccess(index, INVALID);
            }
        }
    }

    final boolean mayGiveUpHome() {
        return !keepsHomes && !isKept();
    }

    /** Whether code without checks may use the elements, so that all blocks must stay valid. */
    protected abstract boolean isKept();

    /** Says that a block of a kept array is invalid after all. */
    protected abstract void refetchSoon();

    protected abstract boolean hasElements();

    /** Says that {@link #isHeld} has changed. */
    protected abstract void reviewRetention();

    /** Makes the next check of a write to a block take the slow path, also that at the end of a write which is under way. */
    protected abstract void revokeWrites(int block);

    /** Gives a whole block for another node, such that any later change here differs from it. */
    protected abstract Patch snapshot(int block);

    /** Whether this node has changed a valid block, and finding all the changes would take a comparison. */
    protected boolean isWorthClaiming(int block) {
        return false;
    }

    /** Gives what this node has changed in a block, or null. They remain changes until {@link #published}. */
    protected abstract @Nullable Patch changes(int block);

    /** Must not allocate: the changes are on their way by now. */
    protected abstract void published(int block, @Nullable Patch changes);

    /**
     * Stores another node's values. It leaves alone the elements that this node has changed, which will overwrite them.
     *
     * @param unapplied this node's changes that are published, but not included in the patch
     * @return the index of an element that both have changed, or {@link #NO_RACE}
     */
    protected abstract int merge(int block, Patch patch, @Nullable Patch unapplied);

    /** Says that two nodes wrote an element with no synchronization between them. */
    protected abstract void raced(int index, int otherNode);

    /** Says that this node's changes to a block have no home any more. */
    protected abstract void changesLost(int deadNode);
}
