package jp.internal.async;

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
    private static final ThreadLocal<AsyncCaller> CURRENT = ThreadLocal.withInitial(AsyncCaller::new);

    final boolean daemon = Thread.currentThread().isDaemon();
    final AtomicInteger unfinished = new AtomicInteger();

    /** Calls are ordered by this. A worker takes that of the queue it runs, so that what those calls start is in order too. */
    long name = Entropy.nextLong();

    /** Only this thread uses it. */
    long started;

    private final AsyncCallRecorder recorder = new AsyncCallRecorder(this);
    private @Nullable StallDetector stall;

    private AsyncCaller() {}

    public static AsyncCaller current() {
        return CURRENT.get();
    }

    public static void requireRemote(@Nullable Object target) {
        if (!(Objects.requireNonNull(target, "target") instanceof Handle)) {
            throw new IllegalArgumentException("An asynchronous call needs a remote object, and "
                    + target.getClass().getName() + " is not a remote class");
        }
    }

    public <T, R extends @Nullable Object> CompletableFuture<R> start(
            T target, Async.Action<? super T> call, boolean wantsResult) {
        requireRemote(target);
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
        AsyncFailure failure = send(request, pending);
        if (failure == null) {
            return pending;
        }
        pending.withdraw();
        return PendingCall.refused(this, pending.operation, failure);
    }

    /** Gives null, or why the request was not taken. */
    private @Nullable AsyncFailure send(AsyncRequest request, PendingCall<?> pending) {
        AsyncFailure failure = FutureCompleter.of(daemon).getReady();
        if (failure != null) {
            return failure;
        }
        int node = Handles.nodeOf(request.kind.target());
        if (ObjectGuard.ENABLED) {
            if (Job.current().isDead(node)) {
                node = searchFor(request.kind.target(), node);
            }
            pending.route = StickyRoutes.enter(request.kind, node);
            node = pending.route.node;
            if (CallSampling.ON) {
                sample(request.kind.target(), pending.route);
            }
        }
        if (Job.PROFILED) {
            ProfileHooks.started(pending.operation, AsyncFailure.titleOf(pending.operation), node);
        }
        request.pending = pending;
        if (node != Job.current().node()) {
            return AsyncSender.to(node).add(request);
        }
        OrderedCallQueue.add(request, request);
        return null;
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
