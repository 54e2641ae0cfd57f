package karmi.reference.spi.aggregation;

/**
 * One execution of a loop whose {@code void} calls wait to be sent in chunks. The loop has no other effects, so it can run
 * ahead of them. With each call it gives its variables. If a call fails or is handed back, the loop is rewound to it.
 *
 * <p>This is a class because each iteration casts to it and to {@link ValueSlots}, and before JDK 23 the JVM remembers only
 * one interface that a class was cast to.
 */
public abstract class AggregatedLoop implements ValueSlots {
    protected AggregatedLoop() {}

    /** Follows a call's operands and the variables. Returns false, with nothing waiting, if the code must make the call. */
    public abstract boolean add(int number);

    /** Comes in every loop and recursion that might not end soon. */
    public abstract void poll();

    /** Comes before code that may initialize the class with this number. */
    public abstract void passGate(int gate);

    /** Makes all the calls that wait, or else throws what {@link #recover} knows. */
    public abstract void flush();

    /**
     * For all that the loop's code throws. Gives the number of the call to go back to, whose operands and variables can then be
     * taken. If the calls that waited have all returned, it throws the same again.
     */
    public abstract int recover(Throwable thrown) throws Throwable;

    /** Follows the taking. Throws what that call threw, or answers as {@link #add} does. */
    public abstract boolean resume() throws Throwable;
}
