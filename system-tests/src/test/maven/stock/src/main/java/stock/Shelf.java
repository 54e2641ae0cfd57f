package stock;

@karmi.batch.Batched
public remote class Shelf {
    @lombok.Getter
    public int[] counts = new int[2];

    /** Its path makes javac compile this module twice. */
    public void add(Shelf other) {
        other.counts[1] += counts[1];
    }

    public int count(int article) {
        return counts[article];
    }
}
