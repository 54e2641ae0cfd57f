package karmi.access.internal.stub;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.rmi.RemoteException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import karmi.reference.spi.ServedCall;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Methods that return a {@code CompletableFuture}. Another thread makes an ordinary call, whose reply is the outcome of
 * the server's future.
 */
public final class FutureMethods {
    private FutureMethods() {}

    /** An entry of the object table that must know of a method which goes on after its call. */
    public interface FutureObserver {
        void observe(CompletableFuture<?> future);
    }

    public static boolean isAsynchronous(Method method) {
        return method.getReturnType() == CompletableFuture.class;
    }

    /**
     * For stubs. The arguments are copied now, since the caller may go on to change them.
     *
     * @param remoteCall takes the stub and the arguments
     */
    public static CompletableFuture<@Nullable Object> start(
            MethodHandle remoteCall, @Nullable Object[] arguments, Stub stub) {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        try {
            Stub.copyAll(arguments, stub);
        } catch (RemoteException e) {
            future.completeExceptionally(e);
            return future;
        }
        Callable<Runnable> call = Stub.ownerOf(stub).endpoint().control().underThisDeadline(() -> {
            try {
                Object result = remoteCall.bindTo(stub).invokeWithArguments(arguments);
                return () -> future.complete(result);
            } catch (Throwable thrown) {
                return () -> future.completeExceptionally(thrown);
            }
        });
        FutureCallThread.execute(() -> {
            try {
                if (!future.isCancelled()) {
                    // What depends on the future runs outside the deadline.
                    call.call().run();
                }
            } catch (Exception | Error e) {
                future.completeExceptionally(e);
            }
        });
        return future;
    }

    /** For skeletons. It gives up when it is interrupted or the caller has gone, since the future may never complete. */
    public static @Nullable Object await(@Nullable CompletableFuture<?> future, ServerContext call) throws Throwable {
        Objects.requireNonNull(future, "The remote method returned null in place of a CompletableFuture");
        try {
            return outcomeOf(future, call);
        } finally {
            if (!future.isDone() && ServedCall.of(call).targetEntry() instanceof FutureObserver entry) {
                entry.observe(future);
            }
        }
    }

    private static @Nullable Object outcomeOf(CompletableFuture<?> future, ServerContext call) throws Throwable {
        while (true) {
            try {
                return future.get(1, TimeUnit.SECONDS);
            } catch (ExecutionException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            } catch (TimeoutException e) {
                if (ServedCall.of(call).isCutOff()) {
                    throw e;
                }
            }
        }
    }
}
