package jp.compiler.internal.weave.caching;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import jp.compiler.internal.bytecode.Abi;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.objectweb.asm.tree.MethodInsnNode;

/** Something about code that matters on a cached copy, which stands still while it is read. */
enum CacheHazard {
    /** It could tell the copy from the original: it waits, asks for its node, uses another remote object, or compares with a constant. */
    NEEDS_HOME,
    /** It could notice a write that comes while it runs. */
    WATCHES,
    LOCKS,
    USES_CLOSURES;

    private static final Pattern WAITS =
            Pattern.compile("wait|notify(All)?|wake(All)?|await.*|timedWait|holdsLock|take|poll.*|join"
                    + "|acquire.*|tryAcquire|exchange|arrive.*|start|fork|execute|submit|invoke.*|.*Async");
    private static final Pattern TAKES_LOCK = Pattern.compile("lock.*|tryLock|readLock.*|tryReadLock");

    /** For a call of the JDK or the runtime, or of any class whose code is not at hand. */
    static Set<CacheHazard> ofLibrary(MethodInsnNode call) {
        boolean concurrent = call.owner.startsWith("java/util/concurrent/");
        boolean threads = concurrent
                || Abi.MONITORS.declares(call)
                || call.owner.equals(ClassIndex.OBJECT)
                || call.owner.equals("java/lang/Thread");
        // Closures that other threads run would not be part of the read.
        if (call.owner.startsWith("jp/sync/")
                || call.name.equals("getMachineID")
                || (call.owner.startsWith("java/") && call.name.startsWith("parallel"))
                || (concurrent && call.owner.contains("Future"))
                || (threads && WAITS.matcher(call.name).matches())) {
            return Set.of(NEEDS_HOME);
        }
        if (concurrent
                && call.owner.contains("/locks/")
                && TAKES_LOCK.matcher(call.name).matches()) {
            return Set.of(LOCKS, WATCHES);
        }
        if (call.owner.contains("/atomic/")
                || call.owner.endsWith("/LockSupport")
                || (threads && List.of("sleep", "yield", "onSpinWait").contains(call.name))) {
            return Set.of(WATCHES, USES_CLOSURES);
        }
        return JdkMethodEffects.isPure(call.owner, call.name, call.desc) ? Set.of() : Set.of(USES_CLOSURES);
    }
}
