package karmi.reference.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls on a thread that is waiting for a call of its own, with the thread-locals that another thread would have. It
 * exchanges the thread's tables, so it needs to know nothing of the code that runs. Like a pool's thread, it keeps its own
 * values from one call to the next.
 */
public final class ThreadLocalIsolation {
    private static final Class<?> MAP = field(Thread.class, "threadLocals").getType();
    private static final Class<?> ENTRY = field(MAP, "table").getType().getComponentType();

    private static final VarHandle LOCALS = handle(Thread.class, "threadLocals");
    private static final VarHandle INHERITABLE = handle(Thread.class, "inheritableThreadLocals");
    private static final VarHandle TABLE = handle(MAP, "table");
    private static final VarHandle VALUE = handle(ENTRY, "value");

    /** The thread-local in which a read lock counts a thread's holds. */
    private static final Class<?> READ_HOLDS = field(
                    field(ReentrantReadWriteLock.class, "sync").getType(), "readHolds")
            .getType();

    private static final int JDK = Runtime.version().feature();

    private @Nullable Object locals;
    private @Nullable Object inheritable;

    /** The thread is the same to a lock, so its count of holds must be the same too. */
    private record ReadHolds(ThreadLocal<Object> key, Object counter) {}

    /** Calls must not nest: each level needs an instance of its own. */
    public void run(Runnable call) {
        Thread thread = Thread.currentThread();
        Object callers = LOCALS.get(thread);
        Object callersInheritable = INHERITABLE.get(thread);
        List<ReadHolds> holds = readHoldsIn(callers);
        try {
            LOCALS.set(thread, locals);
            INHERITABLE.set(thread, inheritable);
            for (int i = 0; holds != null && i < holds.size(); i++) {
                holds.get(i).key.set(holds.get(i).counter);
            }
            if (JDK < 21) {
                withoutSubject(call);
            } else {
                ScopedValues.hideFrom(call);
            }
        } finally {
            Object own = LOCALS.get(thread);
            if (own != locals) {
                locals = own;
            }
            inheritable = INHERITABLE.get(thread);
            for (int i = 0; holds != null && i < holds.size(); i++) {
                holds.get(i).key.remove();
            }
            LOCALS.set(thread, callers);
            INHERITABLE.set(thread, callersInheritable);
        }
    }

    @SuppressWarnings("unchecked") // A key gets back only its own value.
    private static @Nullable List<ReadHolds> readHoldsIn(@Nullable Object map) {
        List<ReadHolds> holds = null;
        if (map != null && TABLE.get(map) instanceof Reference<?>[] entries) {
            for (Reference<?> entry : entries) {
                Object key = entry == null ? null : entry.get();
                Object counter = key != null && key.getClass() == READ_HOLDS ? VALUE.get(entry) : null;
                if (key != null && counter != null) {
                    holds = holds != null ? holds : new ArrayList<>();
                    holds.add(new ReadHolds((ThreadLocal<Object>) key, counter));
                }
            }
        }
        return holds;
    }

    /** Up to JDK 23, {@code Subject.doAs} may keep its subject on the stack. From then on, that is a scoped value. */
    @SuppressWarnings("removal") // It is used only on the JDKs that need it.
    private static void withoutSubject(Runnable call) {
        if (JDK > 23) {
            call.run();
            return;
        }
        java.security.AccessController.doPrivileged(new PrivilegedAction<Boolean>() {
            @Override
            public Boolean run() {
                call.run();
                return true;
            }
        });
    }

    /** A thread's scoped values, and its cache of them. */
    private static final class ScopedValues {
        private static final VarHandle BINDINGS = handle(Thread.class, "scopedValueBindings");
        private static final @Nullable Object NONE =
                handle(Thread.class, "NEW_THREAD_BINDINGS").get();
        private static final MethodHandle SET_CACHE;

        static {
            try {
                SET_CACHE = JdkAccess.LOOKUP.findStatic(
                        Thread.class, "setScopedValueCache", MethodType.methodType(void.class, Object[].class));
            } catch (ReflectiveOperationException e) {
                throw unsupported(e);
            }
        }

        static void hideFrom(Runnable call) {
            Object callers = BINDINGS.get(Thread.currentThread());
            if (callers == NONE) {
                withoutSubject(call);
                return;
            }
            try {
                bind(NONE);
                withoutSubject(call);
            } finally {
                bind(callers);
            }
        }

        private static void bind(@Nullable Object bindings) {
            BINDINGS.set(Thread.currentThread(), bindings);
            try {
                SET_CACHE.invokeExact((Object[]) null);
            } catch (Throwable e) {
                throw JdkAccess.unchecked(e);
            }
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    private static VarHandle handle(Class<?> owner, String name) {
        try {
            return JdkAccess.LOOKUP.unreflectVarHandle(field(owner, name));
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    private static LinkageError unsupported(ReflectiveOperationException cause) {
        return new LinkageError("JDK " + Runtime.version() + " is not supported: " + cause, cause);
    }
}
