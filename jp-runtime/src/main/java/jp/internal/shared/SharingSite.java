package jp.internal.shared;

import jp.spi.profile.ProfileSnapshot.SharedVariable;

/** A marked variable, with what its arrays have cost this node. Guarded by the node's {@code Coherence}. */
final class SharingSite {
    /** Such as {@code grid (Grid.java:9)}. */
    final String name;

    /** How often a thread waited for a block. */
    long misses;

    /** The bytes of elements that came from other nodes, as whole blocks. */
    long fetchedBytes;

    /** The bytes of elements that came from other nodes, as changes. */
    long changedBytes;

    /** The bytes of the blocks that were compared with their twins because code without checks keeps them. */
    long comparedBytes;

    boolean raceSeen;

    SharingSite(String name) {
        this.name = name;
    }

    SharedVariable costs() {
        return new SharedVariable(name, misses, fetchedBytes, changedBytes, comparedBytes);
    }
}
