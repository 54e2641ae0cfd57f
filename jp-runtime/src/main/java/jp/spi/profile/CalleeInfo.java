package jp.spi.profile;

/**
 * What a hint needs to know about the operation that a line calls.
 *
 * @param title such as {@code Ledger.add}
 * @param owner the binary name of the class that declares it, or empty if that is unknown
 * @param cached whether that class is marked {@code Cached}
 * @param resident whether its objects cannot move
 */
public record CalleeInfo(String title, String owner, Kind kind, boolean cached, boolean resident) {
    public enum Kind {
        /** A method that changes nothing. */
        READ,
        /** A path that changes nothing. */
        FIELD_READ,
        /** Any other method or path. */
        WRITE,
        STATIC_READ,
        STATIC_WRITE,
        NEW,
        /** A {@code synchronized} block, or {@code wait} or {@code notify}. */
        MONITOR,
        /** An operation of a team or a barrier. */
        COLLECTIVE,
        /** Any other method of {@code jp.sync}. */
        SYNCHRONIZER,
        /** A method of {@code RemoteThread}. */
        THREAD,
        /** A task that went to another node. */
        TASK;

        public boolean readsObject() {
            return this == READ || this == FIELD_READ;
        }
    }
}
