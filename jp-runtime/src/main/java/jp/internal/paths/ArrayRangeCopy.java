package jp.internal.paths;

import java.lang.reflect.Array;
import java.util.Objects;
import jp.gen.Copies;
import jp.internal.checks.ForeignHooks;
import jp.internal.checks.PendingWrite;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** {@code System.arraycopy} between arrays that may be pinned on other nodes. Only the range moves. */
public final class ArrayRangeCopy {
    private static final class Remote {
        static final RuntimeOperation SLICE = on(
                "slice",
                (held, args) ->
                        slice(args.job(), RemoteCursor.open(held, true), (Integer) args.get(0), (Integer) args.get(1)));

        static final RuntimeOperation PASTE = on("paste", (held, args) -> {
            paste(args.job(), args.get(0), RemoteCursor.open(held, true), (Integer) args.get(1));
            return null;
        });

        static final RuntimeOperation WITHIN = on("within", (held, args) -> {
            Object source = RemoteCursor.open(held, true);
            RemoteCursor.Held target = RemoteCursor.find(args.job(), (Long) args.get(1));
            copy(args.job(), source, (Integer) args.get(0), target.value, (Integer) args.get(2), (Integer) args.get(3));
            target.free();
            return null;
        });

        private static RuntimeOperation on(String member, RuntimeOperation.Body<Object> body) {
            return RuntimeOperation.of(Remote.class, Object.class, member, body);
        }
    }

    private ArrayRangeCopy() {}

    /** Gives a range as an array of its own, and fails as {@code System.arraycopy} would. */
    public static Object slice(Job job, Object source, int position, int length) {
        Class<?> element = source.getClass().getComponentType();
        if (element == null || position < 0 || length < 0 || length > Array.getLength(source) - position) {
            // For the JVM's own exception, without allocating a bad length.
            System.arraycopy(source, position, source, 0, length);
        }
        Object slice = Array.newInstance(element, length);
        copy(job, source, position, slice, 0, length);
        return slice;
    }

    public static void paste(Job job, Object slice, Object target, int position) {
        copy(job, slice, 0, target, position, Array.getLength(slice));
    }

    /** Copies between arrays of different owners, so the elements are copied too. */
    public static void between(
            Job job, @Nullable Object source, int from, @Nullable Object target, int to, int length) {
        Objects.requireNonNull(source);
        Objects.requireNonNull(target);
        Object slice;
        if (source instanceof RemoteCursor remote) {
            slice = Objects.requireNonNull(Remote.SLICE.send(remote.reference(), from, length));
        } else {
            slice = slice(job, source, from, length);
        }
        if (target instanceof RemoteCursor remote) {
            Remote.PASTE.send(remote.reference(), slice, to);
        } else {
            paste(
                    job,
                    source instanceof RemoteCursor ? slice : Copies.argument(slice, "System.arraycopy:src"),
                    target,
                    to);
        }
    }

    /** Copies between arrays of one owner, so the elements stay the same objects. */
    public static void within(Job job, @Nullable Object source, int from, @Nullable Object target, int to, int length) {
        if (source instanceof RemoteCursor first
                && target instanceof RemoteCursor second
                && first.reference().peer() == second.reference().peer()) {
            RemoteReference other = second.reference();
            Remote.WITHIN.send(first.reference(), from, other.objectNumber(), to, length);
        } else if (source == null
                || target == null
                || source instanceof RemoteCursor
                || target instanceof RemoteCursor) {
            // One array is null, or another thread changed the variable that named the owner.
            between(job, source, from, target, to, length);
        } else {
            copy(job, source, from, target, to, length);
        }
    }

    /** {@code System.arraycopy} with the checks that the agent gives to the program's own. */
    private static void copy(Job job, Object source, int from, Object target, int to, int length) {
        if (!job.memory().sharesArrays()) {
            System.arraycopy(source, from, target, to, length);
            return;
        }
        ForeignHooks.read(source, from, from + length);
        Object pending = ForeignHooks.write(null, target, to, to + length);
        try {
            System.arraycopy(source, from, target, to, length);
        } finally {
            PendingWrite.finish(pending);
        }
    }
}
