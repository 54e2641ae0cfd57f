package jp.internal.dump;

import java.lang.management.LockInfo;

/** An object that a thread holds or waits for, named as {@code Object.toString} would on its node. */
record DumpLock(String type, int hash, int node) {
    private static final String HOLD = "jp.internal.monitors.RemoteMonitors$Hold";

    static DumpLock of(LockInfo info, int node) {
        return new DumpLock(info.getClassName(), info.getIdentityHashCode(), node);
    }

    /** Whether this is what a {@code synchronized} block locks in place of a monitor on another node. */
    boolean isPlaceholder() {
        return type.equals(HOLD);
    }

    @Override
    public String toString() {
        // A ReentrantLock's state is in an inner object, whose class means nothing to the user.
        String name =
                type.replaceFirst("^java\\.util\\.concurrent\\.(?:locks\\.)?(\\w+)\\$(?:Nonfair|Fair)?Sync$", "$1");
        return name + "@" + Integer.toHexString(hash) + " on node " + node;
    }
}
