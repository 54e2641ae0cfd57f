package bench.serial;

import java.io.Serializable;

/** An element of the list of records. */
public record Trade(long id, String symbol, int quantity, double price) implements Serializable {}
