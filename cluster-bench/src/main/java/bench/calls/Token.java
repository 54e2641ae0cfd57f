package bench.calls;

import java.io.Serializable;
import karmi.Immutable;

/** An argument that need not be copied. */
public final class Token implements Immutable, Serializable {
    private static final long serialVersionUID = 1L;

    public final int value;

    public Token(int value) {
        this.value = value;
    }
}
