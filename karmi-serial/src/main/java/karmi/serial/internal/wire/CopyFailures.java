package karmi.serial.internal.wire;

import java.lang.reflect.InvocationTargetException;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.settings.KarmiSettings;

/** The wording of the failures that several parts report. */
public final class CopyFailures {
    private CopyFailures() {}

    public static CopyException corrupt(String detail) {
        return new CopyException(Kind.CORRUPT, "The message is corrupt: " + detail, null);
    }

    public static CopyException cutShort() {
        return corrupt("it ends before its values do");
    }

    static CopyException overclaimed(long bytes) {
        return corrupt("a value claims " + bytes + " bytes, which the message does not hold");
    }

    static CopyException tooLarge(long size, String receiver, long limit) {
        return new CopyException(
                Kind.TOO_LARGE,
                "A message of at least " + size + " bytes for " + receiver + " is over the limit of " + limit
                        + " bytes. Send less in one call, or raise " + KarmiSettings.MAX_MESSAGE_SIZE + ".",
                null);
    }

    static CopyException overHeap(String what, String receiver) {
        return new CopyException(
                Kind.TOO_LARGE,
                what + " does not fit the heap of " + receiver + ", which is limited to "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB. Send less in one call, or raise -Xmx.",
                null);
    }

    /** The program's code threw while it was {@code doing} something to an object of the class. */
    public static CopyException hookFailed(String doing, Class<?> type, Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException call ? call.getTargetException() : thrown;
        if (cause instanceof OutOfMemoryError error) {
            throw error;
        }
        String outcome = cause instanceof StackOverflowError
                ? " overflowed the stack, because the class's own code recurses. Make that code loop, or raise -Xss."
                : " failed with " + cause;
        return new CopyException(Kind.HOOK_FAILED, doing + " " + type.getTypeName() + outcome, cause);
    }

    public static CopyException hooksTooDeep(Class<?> type, int depth) {
        return new CopyException(
                Kind.HOOK_FAILED,
                "The serialization hooks of " + type.getTypeName() + " overflowed the stack, " + depth
                        + " objects deep. Make them loop over the chain, or raise -Xss.",
                null);
    }

    public static CopyException neededUnfilled(CopyException reason) {
        return new CopyException(
                Kind.HOOK_FAILED,
                "A readObject in a cycle needs a collection whose keys are not complete yet. " + reason.getMessage(),
                reason.getCause());
    }

    public static CopyException unbuildableCycle(Class<?> type) {
        return new CopyException(
                Kind.UNCOPYABLE,
                type.getTypeName() + " cannot be copied here: it needs a value that can only be built after it, in a"
                        + " cycle. Hold that value in a field of an ordinary object, an array or a list.",
                null);
    }
}
