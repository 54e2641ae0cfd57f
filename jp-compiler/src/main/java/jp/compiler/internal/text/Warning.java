package jp.compiler.internal.text;

/**
 * Every warning of {@code jpc}'s own. The first line says what differs from plain Java, and the second gives the fix.
 * Where several fit one place, the earliest here is printed.
 */
public enum Warning {
    COPIED_SYNCHRONIZER(
            "%s gets a copy of %s, so the threads will not share one %s",
            "Use %s, or keep it in a remote object and pass that."),
    COPIED_SIGNAL(
            "%s gets a copy of %s, so threads cannot signal each other through %s",
            "Make %s a remote class, or use a RemoteLatch or RemoteQueue of jp.sync."),
    CAPTURED_LOCK(
            "this code is copied with what it captures, so at %s it synchronizes on a copy",
            "Capture a remote object, or a RemoteLock, RemoteLatch or Barrier of jp.sync."),
    CAPTURED_CHANGE(
            "this code is copied with what it captures, so at %s it changes only a copy",
            "Return the result, or keep the data in a remote object, such as a jp.sync.RemoteCounter."),
    COPIED_MONITOR(
            "%s gets a copy of %s, so the threads will not synchronize on the same object",
            "Pass a remote object, or a RemoteLock, RemoteLatch or Barrier of jp.sync."),
    CHANGED_ARGUMENT(
            "%s gets a copy of %s, so the caller will not see the change at %s",
            "Keep the data in a remote object and pass that, or fetch the result from the object that changed it."),
    SHARED_ARGUMENT(
            "%s gets its own copy of %s, so the other copies will not have the change at %s",
            "Keep the data in a remote object and pass that, or give each object its own part and exchange the edges."),
    STALE_ARGUMENT(
            "%s keeps a copy of %s, so it will not see the later change at %s",
            "Make the change first, or keep the data in a remote object and pass that."),
    CHANGED_COPY(
            "this changes only a copy: the remote object behind %s keeps its old value",
            "Change it through a field path, as in r.grid[i][j] = v, or in a method of the remote class, or store it back."),
    KEPT_COPY(
            "this keeps a copy of %s, so the remote object will not see the change at %s",
            "Keep the remote object and write through a path, as in r.grid[i][j] = v, or store the result back."),
    LOCKED_COPY(
            "this synchronizes on a copy of %s, which no other thread has",
            "Use a field path, as in synchronized (r.lock), or a remote object such as a jp.sync.RemoteLock."),
    COMPARED_COPY(
            "%s is a new copy each time, so it is never the same object as another",
            "Compare with equals, or in a method of the remote class."),
    CHANGED_STATIC(
            "%s exists once a node, so other nodes will not see the change at %s",
            "Move the variable to a remote class, or pass its value to the remote object."),
    STATIC_LOCK(
            "%s exists once a node, so it does not synchronize threads on different nodes",
            "Move the variable to a remote class."),
    STATIC_REMOTE(
            "%s exists once a node, so each node creates a remote object of its own for it",
            "Move the variable to a remote class, where it is initialized once."),
    COULD_BE_READ_ONLY(
            "%s is not @ReadOnly, so each read is a call to node 0, although nothing changes it",
            "Mark it @jp.lang.ReadOnly, and every node keeps a copy."),
    MUTABLE_FIELD(
            "%s is declared Immutable, but its field %s is not final",
            "A change would show to remote objects on the same node only. Make the field final, or drop Immutable."),
    LAZY_RESULT(
            "%s returns a stream or iterator of the JDK, and a remote call will fail to copy it",
            "Return a list or an array, or make the method private if only own code calls it."),
    RESET_FIELD(
            "a copy of %s resets the field %s, because its superclass %s is not Serializable",
            "Make the superclass Serializable, or neither class.");

    private final String difference;
    private final String fix;

    Warning(String difference, String fix) {
        this.difference = difference;
        this.fix = fix;
    }

    /** Starts with the name that suppresses it, as javac's own warnings do. */
    public String describe(Object... arguments) {
        return ("[remote] " + difference + "\n" + fix).formatted(arguments);
    }
}
