package karmi.reference.spi.aggregation;

import karmi.reference.internal.aggregation.ParsedScript;

/** The calls of one place in a program, as a compiler has described them. Threads share it. */
public interface AggregationScript {
    /**
     * Throws a runtime exception if the text is malformed.
     *
     * @param host the class whose code this is
     * @param text from {@link ScriptText#format}
     */
    static AggregationScript parse(Class<?> host, String text) {
        return new ParsedScript(host, text);
    }

    /** Begins one execution of a run. */
    AggregatedRun beginRun(AggregationCaller caller);

    /** Begins one execution of a loop. */
    AggregatedLoop beginLoop(AggregationCaller caller, boolean readsSharedMemory, boolean readsArrays);
}
