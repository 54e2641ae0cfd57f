package karmi.reference.internal;

/**
 * The name of a thread that may call across nodes.
 *
 * @param origin the identity of the endpoint where it began
 * @param number its number there
 */
public record LogicalThreadId(long origin, long number) {
    // A record's own equals and hashCode are linked at first use, which would slow the first call.
    @Override
    public boolean equals(Object other) {
        return other instanceof LogicalThreadId thread && origin == thread.origin && number == thread.number;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(origin + number);
    }
}
