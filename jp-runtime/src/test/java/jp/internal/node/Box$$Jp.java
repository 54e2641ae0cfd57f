package jp.internal.node;

import jp.gen.Companion;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** The companion that {@code jpc} would write. {@link Boxes} has the operations. */
final class Box$$Jp extends Companion {
    static final Box$$Jp INSTANCE = new Box$$Jp();

    private Box$$Jp() {
        super(FORMAT, Box.class, false, new String[0], "");
    }

    @Override
    protected void serve(int operation, @Nullable Object target, ServerContext call) {
        throw new AssertionError("A box has no compiled operation");
    }
}
