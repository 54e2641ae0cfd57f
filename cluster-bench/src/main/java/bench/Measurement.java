package bench;

/** What one operation costs: its time in nanoseconds, and the bytes that it allocates. */
public record Measurement(Samples nanos, Samples bytes) {
    public Measurement() {
        this(new Samples(), new Samples());
    }

    /** The median of the rounds' ratios, since the machine's speed drifts more between rounds than within one. */
    public double times(Measurement other) {
        return nanos.over(other.nanos).median();
    }

    /** Rounded, since the harness's own few allocations are spread over all the operations. */
    public long allocated() {
        return Math.round(bytes.median());
    }
}
