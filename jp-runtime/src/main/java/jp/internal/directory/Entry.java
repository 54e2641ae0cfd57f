package jp.internal.directory;

/** What one node knows of one object. Its {@link Directory} guards it, and calls its hooks under that lock. */
public abstract class Entry {
    /** The lender at the object's home. */
    public static final int NOBODY = -1;

    /** Names the object in the whole job, wherever it is. */
    public final long id;

    /** Exact at the object's home, and otherwise the latest news, which never names this node. */
    volatile Location location = new Location(NOBODY, -1);

    /** The node whose loans keep this entry valid. */
    int lender = NOBODY;

    long borrowed;

    /** The references that this node has sent, and that have not been returned. */
    long lent;

    /** Whether the program on this node may still refer to the object. */
    boolean used = true;

    boolean kept;

    protected Entry(long id) {
        this.id = id;
    }

    public final Location location() {
        return location;
    }

    /** Says whether the object lives here and other nodes may refer to it, so that it must not be collected. */
    protected abstract void keep(boolean kept);

    /** Says that the object is not here, and that {@link #location} has changed. */
    protected abstract void redirect();
}
