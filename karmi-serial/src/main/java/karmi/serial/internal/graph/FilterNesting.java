package karmi.serial.internal.graph;

import karmi.serial.internal.codec.FilteringReader;

/** The object whose children a {@link FilteringReader} is reading. {@link HeapStack} keep it while the stack unwinds. */
public final class FilterNesting {
    public final Codec codec;

    /** A root's is 1. */
    public final int depth;

    public int children;

    public FilterNesting(Codec codec, int depth) {
        this.codec = codec;
        this.depth = depth;
    }
}
