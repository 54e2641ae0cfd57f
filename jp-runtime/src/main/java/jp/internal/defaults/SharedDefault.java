package jp.internal.defaults;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** A standard stream or a handler as a remote object, so that it is collected when no node uses it any more. */
final class SharedDefault extends RemoteObject implements Resident {
    /** Calls a method of {@link PrintStream} or {@link InputStream}. */
    private static final RuntimeOperation INVOKE = RuntimeOperation.of(SharedDefault.class, "invoke", (self, args) -> {
        Object stream = Objects.requireNonNull(self.local);
        Class<?> type = stream instanceof PrintStream ? PrintStream.class : InputStream.class;
        try {
            Object result = type.getMethod((String) args.get(0), (Class<?>[]) args.get(1))
                    .invoke(stream, (Object[]) args.get(2));
            return result instanceof PrintStream ? null : result;
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    });

    /** Gives null at the end of the input. */
    private static final RuntimeOperation READ = RuntimeOperation.of(SharedDefault.class, "read", (self, args) -> {
        byte[] bytes = new byte[(Integer) args.get(0)];
        int count = ((InputStream) Objects.requireNonNull(self.local)).read(bytes, 0, bytes.length);
        return count < 0 ? null : Arrays.copyOf(bytes, count);
    });

    /** The handler gets a thread that was never started, with the name of the one that has ended. */
    private static final RuntimeOperation HANDLE = RuntimeOperation.of(SharedDefault.class, "handle", (self, args) -> {
        ((Thread.UncaughtExceptionHandler) Objects.requireNonNull(self.local))
                .uncaughtException(new Thread((String) args.get(0)), (Throwable) args.get(1));
        return null;
    });

    /** The stream or handler itself on its node. In a stand-in it is the one that forwards there, once that has been made. */
    volatile @Nullable Object local;

    SharedDefault(Object value) {
        local = value;
    }

    @Nullable
    Object invoke(String method, Class<?>[] parameters, @Nullable Object... arguments) {
        return INVOKE.call(this, method, parameters, arguments);
    }

    @Nullable
    Object invoke(String method) {
        return invoke(method, new Class<?>[0]);
    }

    void print(String method, Class<?> parameter, @Nullable Object argument) {
        invoke(method, new Class<?>[] {parameter}, argument);
    }

    void handle(String threadName, Throwable thrown) {
        HANDLE.tell(this, threadName, thrown);
    }

    byte @Nullable [] read(int most) {
        return (byte[]) READ.call(this, most);
    }
}
