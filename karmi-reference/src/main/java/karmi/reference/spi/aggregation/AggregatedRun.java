package karmi.reference.spi.aggregation;

/**
 * One execution of code without loops, with several calls. That code gives the inputs, and then asks at each {@link
 * ScriptTerm#ASKED} term. This is a class for the same reason as {@link AggregatedLoop}.
 */
public abstract class AggregatedRun implements ValueSlots {
    protected AggregatedRun() {}

    /** Goes on to this term. Returns true if its value can be taken, and throws what it threw. If not, give its value. */
    public abstract boolean next(int term) throws Throwable;
}
