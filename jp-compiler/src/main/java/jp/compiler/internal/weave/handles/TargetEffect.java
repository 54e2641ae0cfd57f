package jp.compiler.internal.weave.handles;

import jp.compiler.internal.bytecode.Abi;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.RuntimeClass;
import org.objectweb.asm.tree.MethodInsnNode;

/** What an operation does to its target, and the members of the runtime that its handle enters and leaves by. */
public enum TargetEffect {
    WRITES(Companion.WRITES, Abi.GUARDS, "claim", "leaveHandle"),
    READS(Companion.READS, Abi.READS, "claim", "leaveHandle"),
    READS_WITH_CLOSURES(Companion.READS_WITH_CLOSURES, Abi.READS, "claimWithClosures", "leaveWithClosures");

    final char code;

    @SuppressWarnings("ImmutableEnumChecker") // It never changes.
    private final RuntimeClass runtime;

    private final String claim;
    private final String leave;

    TargetEffect(char code, RuntimeClass runtime, String claim, String leave) {
        this.code = code;
        this.runtime = runtime;
        this.claim = claim;
        this.leave = leave;
    }

    MethodInsnNode claim() {
        return runtime.call(claim);
    }

    MethodInsnNode enter() {
        return runtime.call("enter");
    }

    MethodInsnNode leave() {
        return runtime.call(leave);
    }
}
