package jp.internal.values;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;
import jp.internal.objects.Companions;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Copies a lambda as its place in the program and what it captured. The copy is outside code. */
public final class LambdaCopies {
    private static final class Site {
        final Class<?> host;
        final int index;
        final int captureCount;
        final MethodHandles.Lookup caller;
        final MethodHandle target;
        volatile Field @Nullable [] captures;

        Site(Class<?> host, int index, int captureCount, MethodHandles.Lookup caller, MethodHandle target) {
            this.caller = caller;
            this.target = target;
            this.host = host;
            this.index = index;
            this.captureCount = captureCount;
        }
    }

    /** Stands for the receiver's own standard stream, so that {@code System.out::println} can be copied. */
    private enum Stream {
        OUT,
        ERR
    }

    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    private record Shipped(
            Class<?> host, int site, @Nullable Object[] captured) implements Serializable {
        private Object readResolve() {
            for (int i = 0; i < captured.length; i++) {
                if (captured[i] instanceof Stream stream) {
                    captured[i] = stream == Stream.OUT ? System.out : System.err;
                }
            }
            Object lambda = Companions.of(host).recreate(site, captured);
            CopiedClasses.add(lambda.getClass());
            return lambda;
        }
    }

    private static final ClassValue<AtomicReference<@Nullable Site>> SITES = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable Site> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private LambdaCopies() {}

    /** Must come before the program gets an object of the class. */
    public static void register(
            Class<?> lambdaClass,
            Class<?> host,
            int index,
            int captureCount,
            MethodHandles.Lookup caller,
            MethodHandle target) {
        SITES.get(lambdaClass).set(new Site(host, index, captureCount, caller, target));
    }

    /** The method that a lambda's class calls. Null for any other class. */
    public static @Nullable MethodHandleInfo targetOf(Class<?> type) {
        Site site = type.isHidden() ? SITES.get(type).get() : null;
        return site == null ? null : site.caller.revealDirect(site.target);
    }

    public static boolean isKnown(Class<?> type) {
        return type.isHidden() && SITES.get(type).get() != null;
    }

    static Object ship(Object lambda) {
        Site site = SITES.get(lambda.getClass()).get();
        if (site == null) {
            return lambda;
        }
        try {
            Field[] fields = capturesOf(site, lambda.getClass());
            @Nullable Object[] captured = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                Object value = fields[i].get(lambda);
                captured[i] = value == System.out ? Stream.OUT : value == System.err ? Stream.ERR : value;
            }
            return new Shipped(site.host, site.index, captured);
        } catch (ReflectiveOperationException e) {
            throw new RemoteError("This JVM hides what a lambda of " + site.host.getName() + " captured", e);
        }
    }

    private static Field[] capturesOf(Site site, Class<?> lambdaClass) throws NoSuchFieldException {
        Field[] fields = site.captures;
        if (fields == null) {
            fields = new Field[site.captureCount];
            for (int i = 0; i < fields.length; i++) {
                // The names that the JDK's LambdaMetafactory gives.
                fields[i] = lambdaClass.getDeclaredField("arg$" + (i + 1));
                fields[i].setAccessible(true);
            }
            site.captures = fields;
        }
        return fields;
    }
}
