package jp.internal.dump;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A frame that the dump shows, with the monitors that it has locked.
 *
 * @param line as in {@link StackTraceElement}
 */
record DumpFrame(String type, String method, @Nullable String file, int line, Owner owner, List<DumpLock> locked) {
    /** Whose code it is. */
    enum Owner {
        PROGRAM,
        /** The classes of {@code jp.lang} and {@code jp.sync}. */
        LIBRARY,
        JDK
    }

    private static final int NO_LINE = -1;
    private static final int NATIVE = -2;

    /** A smart handle has its body's name, and no line. */
    boolean isHandleOf(DumpFrame callee) {
        return line == NO_LINE && method.equals(callee.method) && type.equals(callee.type);
    }

    /** Whether it is a line that the user wrote. */
    boolean isSource() {
        return owner == Owner.PROGRAM && line >= 0;
    }

    DumpFrame locking(List<DumpLock> locks) {
        return new DumpFrame(type, method, file, line, owner, locks);
    }

    DumpFrame alsoLocking(List<DumpLock> more) {
        List<DumpLock> all = new ArrayList<>(locked);
        all.addAll(more);
        return locking(all);
    }

    @Override
    public String toString() {
        String source = file == null ? "Unknown Source" : line < 0 ? file : file + ":" + line;
        return type + "." + method + "(" + (line == NATIVE ? "Native Method" : source) + ")";
    }
}
