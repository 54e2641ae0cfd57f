package karmi.reference.spi.aggregation;

import org.jspecify.annotations.Nullable;

/** What the program's code gives values to, and takes them from. A primitive is passed as its bits. */
public interface ValueSlots {
    void giveBits(long bits);

    void give(@Nullable Object reference);

    long takeBits();

    @Nullable
    Object take();
}
