package jp.compiler.internal.text;

import org.jspecify.annotations.Nullable;

/**
 * Every way in which {@code jpc} finds that a program would differ from plain Java. The first line says what differs,
 * and the second gives the fix. Where several fit one place, the earliest here is printed.
 */
public enum DifferenceWarning {
    UNCOPYABLE(
            "%s would have to be copied to another node, and a %s cannot be copied",
            "Create and use it on one node: pass what it is made from, or keep it in a remote object and call that."),
    LOCAL_POOL(
            "%s would have to be copied to another node, and a pool of the JDK cannot be copied",
            "Use jp.lang.Cluster.newExecutor(), which runs its tasks on all nodes and can be passed."),
    COPIED_SYNCHRONIZER(
            "%s gets a copy of %s, so the threads will not share one %s",
            "Use %s, or keep it in a remote object and pass that."),
    COPIED_SIGNAL(
            "%s gets a copy of %s, so threads cannot signal each other through %s",
            "Keep that state in a remote object and pass that, or use a RemoteLatch or RemoteQueue of jp.sync."),
    CAPTURED_LOCK(
            "this code is copied with the variables that it uses, so at %s it synchronizes on a copy",
            "Use a remote object there, or a RemoteLock, RemoteLatch or Barrier of jp.sync."),
    CAPTURED_CHANGE(
            "this code is copied with the variables that it uses, so at %s it changes only a copy",
            "Return the result, or keep the data in a remote object, such as a jp.sync.RemoteCounter."),
    COPIED_MONITOR(
            "%s gets a copy of %s, so the threads will not synchronize on the same object",
            "Pass a remote object, or a RemoteLock, RemoteLatch or Barrier of jp.sync."),
    CHANGED_ARGUMENT(
            "%s gets a copy of %s, so the caller will not see the change at %s",
            "The old value would be read at %s. Keep the data in one remote object and pass that. Or, if no receiver"
                    + " reads what another writes, fetch from each what it has changed."),
    SHARED_ARGUMENT(
            "%s gets its own copy of %s, so the other copies will not have the change at %s",
            "The old value would be read at %s. Keep the data in one remote object and pass that, or give each"
                    + " receiver data of its own and exchange what the others need."),
    STALE_ARGUMENT(
            "%s keeps a copy of %s, so it will not see the later change at %s",
            "The old value would be read at %s. Make the change first, pass a clone each time it has changed, or keep"
                    + " the data in one remote object and pass that."),
    CHANGED_COPY(
            "this changes only a copy: the remote object behind %s keeps its old value",
            "Change it in a method of the remote class, or in one step from the object's field, as in r.grid[i][j] = v."
                    + " Or make a new value, and store that in the field."),
    CHANGED_RESULT(
            "%s is a copy, so the remote object will not see the change at %s",
            "Write through the remote object's field, as in r.grid[i][j] = v, or work on a clone, and store back what"
                    + " others need."),
    STALE_RESULT(
            "%s is a copy, so it will not have the later change at %s",
            "The old value would be read at %s. Read through the remote object each time, as in r.grid[i][j], or fetch"
                    + " the data again after the change."),
    LOCKED_COPY(
            "this synchronizes on a copy of %s, which no other thread has",
            "Make its class remote, name the field right there, as in synchronized (r.lock), or use a jp.sync.RemoteLock."),
    COMPARED_COPY(
            "%s is a copy, so it is never the same object as its original or another copy",
            "Compare by value, with equals and hashCode methods or an id, or in a method of the remote class."),
    THREAD_LOCAL(
            "a thread has its own value of %s on each node, so this may not see the one from %s",
            "Pass the value as an argument, or keep it in a field of the remote object."),
    CHANGED_READ_ONLY(
            "%s is @ReadOnly, so each node has its own copy, and the others will not see this change",
            "Remove @ReadOnly, and all nodes use the one on node 0."),
    CHANGED_STATIC(
            "each node has its own copy of %s, so other nodes will not see the change at %s",
            "Move the variable to a remote class, or pass its value to the remote object."),
    CHANGED_CONSTANT(
            "each node has its own copy of %s and its fields, so other nodes will not see the change at %s",
            "Keep what changes in a remote object, and not in the enum."),
    STATIC_LOCK(
            "each node has its own copy of %s, so it does not synchronize threads on different nodes",
            "Lock a remote object, or move the lock to a remote class."),
    STATIC_REMOTE(
            "each node has its own copy of %s, so each creates a remote object of its own for it",
            "Move the variable to a remote class, where it is initialized once."),
    VARYING_STATIC(
            "each node has its own copy of %s, and can get a different value for it at %s",
            "Move the variable to a remote class, where it is initialized once, or pass its value."),
    REPEATED_INITIALIZER(
            "each node that uses %s runs its static initializer, so this would happen once on each",
            "Move this to main, or to the static initializer of a remote class."),
    LATE_INITIALIZER(
            "each node that uses %s runs its static initializer, and may do so after %s has changed at %s",
            "Make the change first, or move what the initializer computes to a remote class."),
    INPUT_FILE(
            "only node 0 has the input behind %s, and this code can run on any node",
            "Read System.in, which all nodes share."),
    MUTABLE_FIELD(
            "%s is declared Immutable, but its field %s is not final",
            "A change would show to remote objects on the same node only. Make the field final, or drop Immutable."),
    LAZY_RESULT(
            "%s returns a stream or iterator of the JDK, and a remote call will fail to copy it",
            "Return a list or an array, or make the method private if only the object itself calls it."),
    RESET_FIELD(
            "a copy of %s resets the field %s, because its superclass %s is not Serializable",
            "Carry the field in writeObject and readObject, or make both classes Serializable, or neither."),
    COULD_BE_READ_ONLY(
            "%s is not @ReadOnly, so each read is a call to node 0, although nothing changes it",
            "Mark it @jp.lang.ReadOnly, and every node keeps a copy."),
    ONE_NODE_ONLY(
            "%s works on one node only, and nothing else in this program uses the others",
            "To use all nodes, write %s in its place.");

    private static final String OLD_VALUE = "The old value would be read at %s. ";

    private final String difference;
    private final String fix;

    DifferenceWarning(String difference, String fix) {
        this.difference = difference;
        this.fix = fix;
    }

    /** Whether the result would differ, and not only the speed. */
    public boolean isError() {
        return this != COULD_BE_READ_ONLY && this != ONE_NODE_ONLY;
    }

    /**
     * Starts with the name that suppresses it, as javac's own warnings do.
     *
     * @param toMark the declaration on which {@code @Shared} would end the difference, if there is one. That fix comes first.
     */
    public String describe(@Nullable String toMark, Object... arguments) {
        String fixes = fix;
        if (toMark != null) {
            int start = fix.startsWith(OLD_VALUE) ? OLD_VALUE.length() : 0;
            fixes = fix.substring(0, start) + "Mark " + toMark.replace("%", "%%")
                    + " with @jp.lang.Shared, and all nodes use the same one.\nOr "
                    + Character.toLowerCase(fix.charAt(start)) + fix.substring(start + 1);
        }
        String choice = isError() && this != UNCOPYABLE && this != LOCAL_POOL && this != LAZY_RESULT
                ? "\nIf that is what you want, say so with @SuppressWarnings(\"remote\")."
                : "";
        return ("[remote] " + difference + "\n" + fixes + choice).formatted(arguments);
    }
}
