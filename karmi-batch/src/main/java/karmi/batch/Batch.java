package karmi.batch;

import java.rmi.RemoteException;
import karmi.batch.internal.BatchChain;

/**
 * Stands for a remote object in a batch. The interfaces that {@link Batched} generates extend this one. Their methods only
 * record a call, with a copy of its arguments, and {@link #flush} runs all that were recorded, in order.
 *
 * <p>The objects and futures that come from one {@link #create} are one batch, and belong to one thread at a time.
 */
public interface Batch {
    /** Starts a batch that breaks off at its first exception. */
    static <B extends Batch> B create(Class<B> type, Object remoteObject) {
        return create(type, remoteObject, new AbortPolicy());
    }

    /**
     * Starts a batch, without any communication. Later changes to the policy do not affect it.
     *
     * @param remoteObject a stub, or an object of a remote class
     * @throws IllegalArgumentException if {@code type} is not a batch interface of that object
     */
    static <B extends Batch> B create(Class<B> type, Object remoteObject, ExceptionPolicy policy) {
        return BatchChain.start(type, remoteObject, policy.exceptionRules());
    }

    /** Brings one more remote object into a batch, to be called or passed there. */
    static <B extends Batch> B include(Batch batch, Class<B> type, Object remoteObject) {
        return BatchChain.include(batch, type, remoteObject);
    }

    /**
     * Runs the recorded calls. What they throw comes from {@link BatchFuture#get} and {@link #ok}, not from here. The objects
     * given to {@link #create} and {@link #include} can then record a new batch, but those that calls returned cannot.
     *
     * @throws RemoteException if the calls or their results could not be sent; for remote classes, that is a {@code
     *     RemoteError}
     */
    void flush() throws RemoteException;

    /** As {@link #flush}, but all of the batch's objects can go on recording. A cursor then stands for its current element. */
    void flushAndContinue() throws RemoteException;

    /**
     * Throws the exception that kept this object from being returned, if there was one.
     *
     * @throws IllegalStateException if the call that returns it has not been flushed
     */
    void ok() throws Exception;
}
