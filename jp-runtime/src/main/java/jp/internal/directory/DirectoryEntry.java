package jp.internal.directory;

import java.util.Arrays;

/** What one node knows of one object. Its {@link ObjectDirectory} guards it, and calls its hooks under that lock. */
public abstract class DirectoryEntry {
    /** The lender at the object's home. */
    public static final int NOBODY = -1;

    private static final long[] NO_LOANS = {};

    /** Names the object in the whole job, wherever it is. */
    public final long id;

    /** Exact at the object's home, and otherwise the latest news, which never names this node. */
    volatile ObjectLocation location = new ObjectLocation(NOBODY, -1);

    /** The node whose loans keep this entry valid. */
    int lender = NOBODY;

    long borrowed;

    /** The references that this node has sent, and that have not been returned. */
    long lent;

    /** The same by borrower: a node and its count, and so on. Few objects have many borrowers. */
    private long[] loans = NO_LOANS;

    /** Whether the program on this node may still refer to the object. */
    boolean used = true;

    boolean kept;

    protected DirectoryEntry(long id) {
        this.id = id;
    }

    public final ObjectLocation location() {
        return location;
    }

    final long loansTo(int node) {
        int place = placeOf(node);
        return place < loans.length ? loans[place + 1] : 0;
    }

    final void addLoans(int node, long count) {
        int place = placeOf(node);
        if (place == loans.length) {
            loans = Arrays.copyOf(loans, place + 2);
            loans[place] = node;
        }
        loans[place + 1] += count;
        lent += count;
    }

    private int placeOf(int node) {
        int place = 0;
        while (place < loans.length && loans[place] != node) {
            place += 2;
        }
        return place;
    }

    /** Says whether the object lives here and other nodes may refer to it, so that it must not be collected. */
    protected abstract void keep(boolean kept);

    /** Says that the object is not here, and that {@link #location} has changed. */
    protected abstract void redirect();
}
