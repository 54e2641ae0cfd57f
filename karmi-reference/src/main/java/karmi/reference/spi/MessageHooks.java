package karmi.reference.spi;

import org.jspecify.annotations.Nullable;

/** Runs around each request and reply of an endpoint, on the thread that sends or receives it. Each is given the operation's name. */
public interface MessageHooks {
    /**
     * Comes before a message is begun, and may make calls. What it throws fails the call.
     *
     * @param member the receiver, or -1 if the message can carry nothing
     * @return an object that the message carries to {@link #piggybacked}, or null
     */
    @Nullable
    Object beforeSend(String operation, int member);

    /** Comes before any value of the message is read, and may make calls. What it throws fails the call. */
    void piggybacked(int member, Object carried);

    /** Comes after a message has been read, and may make calls. What it throws fails the call. */
    void afterReceive(String operation);

    /** Comes before a thread that waits for a reply passes an interrupt on. That thread can make no call. */
    void beforeInterrupt();
}
