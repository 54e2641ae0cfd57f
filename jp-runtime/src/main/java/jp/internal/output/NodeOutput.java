package jp.internal.output;

/**
 * Where a node's prints go. A print has reached the job's standard output or error when it returns, and that alone
 * makes the order causal.
 */
public interface NodeOutput {
    int OUT = 0;
    int ERR = 1;

    /**
     * Writes the bytes with no other print in between.
     *
     * @param stream {@link #OUT} or {@link #ERR}
     * @return false if they could not be written
     */
    boolean print(int stream, byte[] bytes, int offset, int length);

    /** Drops all later prints. Does not wait for one that is blocked. */
    void close();
}
