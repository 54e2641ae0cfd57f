package karmi.weaver.spi.bytecode;

import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A generated {@code try} block whose handler makes one call, and throws again. Unlike the user's, it lets a loop be aggregated. */
public final class RethrowingBlock extends TryCatchBlockNode {
    public RethrowingBlock(LabelNode start, LabelNode end, LabelNode handler) {
        super(start, end, handler, null);
    }
}
