package jp.internal.monitors;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import jp.gen.ObjectMovedError;
import jp.gen.SharedMonitor;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RuntimeOperation;
import jp.internal.paths.LocalCursor;
import jp.internal.paths.RemoteCursor;
import jp.internal.recovery.OrphanedCalls;
import jp.internal.shared.SharedArrays;
import jp.lang.RemoteError;
import jp.lang.RemoteThread;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.ServedCall;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Monitors that may be on another node. A logical thread has one Java thread there, so holding such a monitor is that
 * thread serving the next calls inside a {@code synchronized} block. The JVM then does exclusion, re-entry and waiting.
 */
public final class RemoteMonitors {
    /** What to do with a monitor. */
    public enum Use {
        WAIT,
        NOTIFY,
        NOTIFY_ALL,
        HOLDS_LOCK
    }

    /** At the holder: a monitor on another node. The holder's own block locks this, never a stand-in. */
    private static final class Hold {
        final Job job;
        final RemoteReference node;
        final int depth;
        final Object monitor;

        Hold(Job job, RemoteReference target, int depth, Object monitor) {
            this.job = job;
            this.node = target.peer().reference(Endpoint.NO_TARGET);
            this.depth = depth;
            this.monitor = monitor;
        }
    }

    /** At the owner: one block that a thread is in. */
    private static final class Block implements BooleanSupplier {
        final @Nullable Handle owner;
        boolean ended;

        Block(@Nullable Handle owner) {
            this.owner = owner;
        }

        @Override
        public boolean getAsBoolean() {
            return ended;
        }
    }

    private static final class Remote {
        static final ThreadLocal<List<Block>> BLOCKS = ThreadLocal.withInitial(ArrayList::new);

        static final RuntimeOperation ACQUIRE =
                RuntimeOperation.ofRaw(Remote.class, "acquire", (job, target, call) -> acquireHere(job, target, call));

        static final RuntimeOperation RELEASE = RuntimeOperation.ofStatic(Remote.class, "release", args -> {
            endBlocksFrom((Integer) args.get(0));
            return null;
        });

        static final RuntimeOperation USE_OBJECT = RuntimeOperation.of(
                Remote.class,
                Handle.class,
                "useObject",
                (self, args) -> useHere(self, (Use) args.get(0), (Long) args.get(1), (Integer) args.get(2)));

        static final RuntimeOperation USE_CLASS = RuntimeOperation.ofStatic(
                Remote.class,
                "useClass",
                args -> useHere(args.get(0), (Use) args.get(1), (Long) args.get(2), (Integer) args.get(3)));
    }

    private RemoteMonitors() {}

    /** Whether this is a class whose monitor is on node 0, and this is another node. */
    private static boolean isClassElsewhere(Job job, Object monitor) {
        return monitor instanceof Class<?> type
                && job.node() != 0
                && (Handle.class.isAssignableFrom(type) || type.isAnnotationPresent(SharedMonitor.class));
    }

    /** The object whose monitor a value has. That of a shared array is a remote object's. */
    private static Object monitorOf(Job job, Object value) {
        Object remote =
                value.getClass().isArray() && job.memory().sharesArrays() ? SharedArrays.monitorOf(value) : null;
        return remote == null ? value : remote;
    }

    /** Starts a block on an object or a cursor, and gives its token. The monitor is then held if it is elsewhere. */
    public static Object enter(Job job, Object value) {
        Object monitor = monitorOf(job, value);
        if (monitor instanceof Handle object) {
            RemoteReference home = ObjectGuard.enter(object);
            return home == null ? object : enterElsewhere(job, object, home);
        }
        if (monitor instanceof RemoteCursor remote) {
            return enterRemoteCursor(job, remote);
        }
        if (ObjectGuard.ENABLED
                && monitor instanceof LocalCursor local
                && (monitorOf(job, local.value) instanceof Handle || isClassElsewhere(job, local.value))) {
            LocalCursor.release(local);
            return enter(job, local.value);
        }
        return isClassElsewhere(job, monitor)
                ? acquire(job, Objects.requireNonNull(job.wayTo(0)), monitor, monitor)
                : monitor;
    }

    private static Object enterElsewhere(Job job, Handle object, RemoteReference first) {
        for (RemoteReference home = first; home != null; home = ObjectGuard.enter(object)) {
            try {
                return acquire(job, home, object, null);
            } catch (ObjectMovedError news) {
                ObjectLocator.follow(object, news);
            }
        }
        return object;
    }

    private static Object enterRemoteCursor(Job job, RemoteCursor remote) {
        try {
            return acquire(job, remote.reference(), remote, null);
        } catch (RuntimeException | Error e) {
            remote.release();
            throw e;
        }
    }

    private static Object acquire(Job job, RemoteReference target, Object monitor, @Nullable Object type) {
        Object answer = null;
        job.endpoint().cluster().keepConnections();
        try {
            answer = Objects.requireNonNull(Remote.ACQUIRE.sendAs("synchronized", target, new Object[] {type}));
        } finally {
            if (!(answer instanceof Integer)) {
                job.endpoint().cluster().shareConnections();
            }
        }
        return answer instanceof Integer depth ? new Hold(job, target, depth, monitor) : enter(job, answer);
    }

    /** Replies with the block's depth; or, if a path ended at a monitor that is not its owner's to give, with that. */
    private static void acquireHere(Job job, @Nullable Object target, ServerContext call) {
        Object type = RuntimeOperation.readArguments(call)[0];
        call.closeReceiveCall();
        Object monitor = Objects.requireNonNull(target != null ? target : type);
        Handle owner = target instanceof Handle object ? object : null;
        if (target instanceof RemoteCursor.Held held) {
            owner = held.owner;
            monitor = monitorOf(job, RemoteCursor.open(held, true));
            if (monitor instanceof Handle || isClassElsewhere(job, monitor)) {
                RuntimeOperation.reply(call, monitor);
                return;
            }
        }
        List<Block> blocks = Remote.BLOCKS.get();
        int depth = blocks.size();
        Block block = new Block(owner);
        blocks.add(block);
        if (owner != null) {
            ObjectGuard.stay(owner);
        }
        try {
            synchronized (monitor) {
                call.openSendResult();
                call.writeObject(depth);
                ServedCall.of(call).replyAndStay(block);
                if (!block.ended) {
                    OrphanedCalls.afterHold(job, call);
                }
            }
        } finally {
            endBlocksFrom(depth);
        }
    }

    /** Blocks above this one are left only if an error kept their holder from ending them. */
    private static void endBlocksFrom(int depth) {
        List<Block> blocks = Remote.BLOCKS.get();
        while (blocks.size() > depth) {
            Block block = blocks.remove(blocks.size() - 1);
            block.ended = true;
            if (block.owner != null) {
                ObjectGuard.leave(block.owner);
            }
        }
    }

    /** Ends a block. */
    @SuppressWarnings("ReachabilityFenceUsage") // A call that throws has ended at its target too.
    public static void exit(Object token) {
        if (token instanceof Hold hold) {
            try {
                Remote.RELEASE.sendAs("synchronized", hold.node, hold.depth);
            } catch (RemoteError e) {
                failedToRelease(hold.node, e);
            } finally {
                hold.job.endpoint().cluster().shareConnections();
            }
            Reference.reachabilityFence(hold.monitor);
        } else if (ObjectGuard.ENABLED && token instanceof Handle object) {
            ObjectGuard.leave(object);
        } else {
            LocalCursor.release(token);
        }
    }

    /**
     * An error at the end of a block would replace the block's own. So there is none if the monitor or lock has gone with
     * its node, and no other says that nothing has run.
     */
    public static void failedToRelease(@Nullable RemoteReference home, RemoteError error) {
        if (home == null
                || !Job.owning(home.peer()).isDead(PeerControl.of(home.peer()).number())) {
            RemoteError doubtful = new RemoteError(String.valueOf(error.getMessage()), error.getCause());
            doubtful.setStackTrace(error.getStackTrace());
            throw doubtful;
        }
    }

    /** Returns the answer of {@link Use#HOLDS_LOCK}. The time-out is that of {@link Use#WAIT}. */
    public static boolean use(Job job, Object value, Use use, long millis, int nanos) throws InterruptedException {
        Object monitor = monitorOf(job, value);
        if (monitor instanceof Handle object && (ObjectGuard.ENABLED || Handles.homeOf(object) != null)) {
            return Remote.USE_OBJECT.ask(object, Boolean.class, use, millis, nanos);
        }
        return isClassElsewhere(job, monitor)
                ? Remote.USE_CLASS.askNode(job, 0, Boolean.class, monitor, use, millis, nanos)
                : useHere(monitor, use, millis, nanos);
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the program's.
    private static boolean useHere(Object monitor, Use use, long millis, int nanos) throws InterruptedException {
        switch (use) {
            case WAIT -> {
                if (monitor instanceof RemoteThread thread) {
                    // A thread that is asked by the holder of its monitor notifies that monitor when it ends.
                    thread.isAlive();
                }
                monitor.wait(millis, nanos);
            }
            case NOTIFY -> monitor.notify();
            case NOTIFY_ALL -> monitor.notifyAll();
            case HOLDS_LOCK -> {
                return Thread.holdsLock(monitor);
            }
        }
        return false;
    }
}
