package jp.compiler.internal.weave.closures;

import jp.compiler.internal.weave.scope.OwnScope;
import org.objectweb.asm.tree.MethodNode;

/** Weaves the code of a closure's method, which may itself make closures. */
public interface BodyWeaver {
    /** Returns whether the result differs from what outside code would get. */
    boolean weave(MethodNode method, OwnScope scope);
}
