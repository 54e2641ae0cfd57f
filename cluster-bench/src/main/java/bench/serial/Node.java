package bench.serial;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A node of a binary tree. The heterogeneous trees use generated subclasses. */
public class Node implements Serializable {
    private static final long serialVersionUID = 1;

    public int value;
    public @Nullable Node left;
    public @Nullable Node right;
}
