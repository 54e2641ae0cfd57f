package jp.internal.async;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.limits.StallDetector;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.StartRefusedException;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.profile.ProfileHooks;
import jp.lang.Async;
import jp.lang.RemoteError;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/** A thread that starts calls. */
public final class AsyncCaller {
    final AsyncNode here;
    final boolean daemon;
    final boolean mayUseReserve;
    final AtomicInteger unfinished = new AtomicInteger();

    /** Calls are ordered by this. A worker takes that of the queue it runs, so that what those calls start is in order too. */
    long name = Entropy.nextLong();

    /** Only this thread uses it. */
    long started;

    private final AsyncCallRecorder recorder = new AsyncCallRecorder(this);
    private @Nullable StallDetector stall;

    AsyncCaller(AsyncNode here) {
        this(here, Thread.currentThread().isDaemon(), false);
    }

    /** @param mayUseReserve whether earlier work, which fills the budget, may be waiting for what this thread starts */
    public AsyncCaller(AsyncNode here, boolean daemon, boolean mayUseReserve) {
        this.here = here;
        this.daemon = daemon;
        this.mayUseReserve = mayUseReserve;
    }

    /**
     * Waits for room among the node's unfinished calls, for work that a {@link AsyncRequest.Service} will run. One
     * {@link #giveBack} must follow. An interrupt does not end the wait, and is kept.
     *
     * @return the weight that was taken, which lasts for copying a graph whose own weight is not known yet
     */
    public long takeRoom() throws StartRefusedException {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    here.budget.acquire(this, null, 0, StartedCallBudget.DEPOSIT);
                    return StartedCallBudget.DEPOSIT;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public void adjustRoom(long change) {
        here.budget.adjust(this, change);
    }

    /** Any thread may call this. */
    public void giveBack(long weight) {
        here.budget.release(this, weight);
    }

    private static void requireRemote(@Nullable Object target) {
        if (!(Objects.requireNonNull(target, "target") instanceof Handle)) {
            throw new IllegalArgumentException("An asynchronous call needs a remote object, and "
                    + target.getClass().getName() + " is not a remote class");
        }
    }

    public <T, R extends @Nullable Object> CompletableFuture<R> start(
            T target, Async.Action<? super T> call, boolean wantsResult) {
        requireRemote(target);
        return start(target, call, wantsResult, false);
    }

    /** Starts a call on each member. If they are on many nodes, it spreads those that it can through a tree. */
    public <T, R extends @Nullable Object> List<CompletableFuture<R>> startAll(
            Collection<? extends T> group, Async.Action<? super T> call, boolean wantsResult) {
        List<T> members = new ArrayList<>(group);
        BitSet nodes = new BitSet();
        // All are checked first, so that a bad member starts no call.
        for (T member : members) {
            requireRemote(member);
            nodes.set(Handles.nodeOf(member));
        }
        boolean wide = here.routes.spreads && nodes.cardinality() > StickyRoutes.MOST_NODES_CALLED_DIRECTLY;
        List<CompletableFuture<R>> futures = new ArrayList<>(members.size());
        for (T member : members) {
            futures.add(start(member, call, wantsResult, wide));
        }
        return futures;
    }

    private <T, R extends @Nullable Object> CompletableFuture<R> start(
            T target, Async.Action<? super T> call, boolean wantsResult, boolean inWideGroup) {
        AsyncLimits.check();
        AsyncRequest request;
        try {
            request = recorder.record(target, call, wantsResult);
        } catch (AsyncCallRecorder.Misuse e) {
            throw e;
        } catch (AsyncCallRecorder.NotStarted e) {
            if (e.getCause() instanceof StartRefusedException refused) {
                return PendingCall.refused(this, e.operation, refused.failure);
            }
            Thread.currentThread().interrupt();
            return CompletableFuture.failedFuture(e.getCause());
        } catch (Exception e) {
            return CompletableFuture.failedFuture(e);
        }
        PendingCall<R> pending = new PendingCall<>(this, request.weight, request.kind.operation());
        AsyncFailure failure = send(request, pending, inWideGroup);
        if (failure == null) {
            return pending;
        }
        pending.withdraw();
        return PendingCall.refused(this, pending.operation, failure);
    }

    /** Gives null, or why the request was not taken. */
    private @Nullable AsyncFailure send(AsyncRequest request, PendingCall<?> pending, boolean inWideGroup) {
        AsyncFailure failure = here.completer(daemon).getReady();
        if (failure != null) {
            return failure;
        }
        int node = Handles.nodeOf(request.kind.target());
        if (ObjectGuard.ENABLED || here.routes.spreads) {
            if (here.job.isDead(node)) {
                node = searchFor(request.kind.target(), node);
            }
            pending.route = here.routes.enter(request.kind, node);
            node = pending.route.node;
            if (CallSampling.ON) {
                sample(request.kind.target(), pending.route);
            }
        }
        if (Job.PROFILED) {
            ProfileHooks.started(here.job, pending.operation, AsyncFailure.titleOf(pending.operation), node);
        }
        request.pending = pending;
        if (node == here.job.node()) {
            here.queues.add(request, request);
            return null;
        }
        StickyRoutes.Route route = pending.route;
        if (route != null && here.routes.spreads) {
            if (inWideGroup && here.routes.beginSpreading(route, request)) {
                pending.spread = true;
                return here.spread(request, node);
            }
            if (here.routes.hold(route, request)) {
                return null;
            }
        }
        return here.senderTo(node).add(request);
    }

    private void sample(Handle target, StickyRoutes.Route route) {
        if (route.isLong()) {
            CallSampling.streamed(target, route.node);
        } else {
            CallSampling.startedAsync(target, unfinished.get() <= 1);
        }
    }

    /** An object that was last heard of on a dead node may have left it in time. */
    private static int searchFor(Handle target, int deadNode) {
        try {
            return ObjectLocator.nodeOf(target);
        } catch (RemoteError e) {
            return deadNode;
        }
    }

    /** For this thread's waits for room. */
    StallDetector stall() {
        if (stall == null) {
            stall = new StallDetector();
        }
        return stall;
    }
}
