package karmi.batch;

import karmi.batch.internal.ExceptionRules;

/** Chooses an {@link ExceptionAction} for each exception. A policy travels as data, so a server needs no class for it. */
public abstract sealed class ExceptionPolicy permits AbortPolicy, ContinuePolicy, CustomPolicy {
    ExceptionPolicy() {}

    abstract ExceptionRules exceptionRules();
}
