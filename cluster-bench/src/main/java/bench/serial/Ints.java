package bench.serial;

import java.io.Serializable;

/** An object of 32 {@code int} fields. */
@SuppressWarnings("MultiVariableDeclaration")
public final class Ints implements Serializable {
    private static final long serialVersionUID = 1;

    public int a0 = 1, a1 = 20, a2 = 300, a3 = 4000, a4 = 50_000, a5 = 600_000, a6 = 7_000_000, a7 = -8;
    public int b0 = 1, b1 = 20, b2 = 300, b3 = 4000, b4 = 50_000, b5 = 600_000, b6 = 7_000_000, b7 = -8;
    public int c0 = 1, c1 = 20, c2 = 300, c3 = 4000, c4 = 50_000, c5 = 600_000, c6 = 7_000_000, c7 = -8;
    public int d0 = 1, d1 = 20, d2 = 300, d3 = 4000, d4 = 50_000, d5 = 600_000, d6 = 7_000_000, d7 = -8;
}
