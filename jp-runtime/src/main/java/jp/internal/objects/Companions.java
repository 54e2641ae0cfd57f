package jp.internal.objects;

import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Set;
import jp.gen.Companion;
import jp.internal.modules.ProgramModules;
import jp.lang.RemoteError;

/** Finds the companion that {@code jpc} wrote beside a class. */
public final class Companions {
    /** The remote classes that are written by hand, and have no companion. */
    private static final Set<String> BUILT_IN = Set.of(
            "jp.internal.defaults.SharedDefault",
            "jp.internal.shared.SharedArrays$ArrayMonitor",
            "jp.internal.tasks.executor.TaskGroup",
            "jp.internal.values.RemoteFuture",
            "jp.lang.RemoteObject",
            "jp.lang.RemoteThread",
            "jp.sync.Barrier",
            "jp.sync.RemoteCondition",
            "jp.sync.RemoteCounter",
            "jp.sync.RemoteLatch",
            "jp.sync.RemoteLock",
            "jp.sync.RemoteQueue",
            "jp.sync.Team");

    private static final ClassValue<Companion> OF_CLASS = new ClassValue<>() {
        @Override
        protected Companion computeValue(Class<?> type) {
            try {
                Field instance = Class.forName(type.getName() + Companion.SUFFIX, true, type.getClassLoader())
                        .getDeclaredField(Companion.INSTANCE);
                instance.setAccessible(true);
                return (Companion) Objects.requireNonNull(instance.get(null));
            } catch (ReflectiveOperationException e) {
                throw new RemoteError(
                        type.getName() + " must be compiled by jpc, with " + type.getName() + Companion.SUFFIX
                                + " beside it on the class path",
                        e);
            }
        }
    };

    private static final ClassValue<Boolean> COMPILED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isBuiltIn(type) || of(type) != null;
        }
    };

    static {
        ProgramModules.open();
    }

    private Companions() {}

    /** Does not initialize the class. */
    public static Companion of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    public static boolean isBuiltIn(Class<?> type) {
        return isBuiltIn(type.getName());
    }

    public static boolean isBuiltIn(String className) {
        return BUILT_IN.contains(className);
    }

    /** A subclass from plain javac has no smart handles, so its methods would run on stand-ins. */
    static void requireCompiled(Class<?> type) {
        Boolean unused = COMPILED.get(type);
    }
}
