package karmi.rmi.internal;

import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.server.RemoteObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import karmi.Immutable;
import karmi.access.internal.stub.Stub;
import karmi.rmi.internal.dgc.ClientLease;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;

/** RMI's rules: stubs and exported objects pass by reference, whoever exported them, and all else must be serializable. */
final class RmiObjectPolicy implements ObjectPolicy {
    private final RmiEndpoint rmi;

    /** Whether it is for copies that stay in this JVM, on their way into a call. Their stubs need no lease of their own. */
    private final boolean local;

    RmiObjectPolicy(RmiEndpoint rmi, boolean local) {
        this.rmi = rmi;
        this.local = local;
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (local && Stub.class.isAssignableFrom(type)) {
            return Treatment.REFERENCE;
        }
        return Remote.class.isAssignableFrom(type) || !isCopyable(type) ? Treatment.REPLACE : Treatment.COPY;
    }

    /** A constant may be exported. */
    @Override
    public boolean decidesOnEnums() {
        return !local;
    }

    @Override
    public boolean salvagesExceptions() {
        return false;
    }

    /** A {@code Remote} constant that is not exported. It has no identity on the wire, so it cannot stand for itself. */
    private record UnexportedConstant(Class<?> type, String name) implements Serializable {
        private Object readResolve() throws InvalidObjectException {
            for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
                if (((Enum<?>) constant).name().equals(name)) {
                    return constant;
                }
            }
            throw new InvalidObjectException(type.getName() + " has no constant " + name);
        }
    }

    @Override
    public Object copyReference(Object value) {
        if (value instanceof Stub stub && Stub.referenceOf(stub) instanceof StubReference ref) {
            StubReference kept = ref.withLease();
            kept.offer();
            return kept.stub();
        }
        return value;
    }

    /** Takes a proxy through a local copy as it is. Its class does not tell it from the program's own proxies. */
    private record ProxyOf(Stub stub) implements Serializable {
        private Object readResolve() {
            return ((StubReference) Stub.referenceOf(stub)).programStub;
        }
    }

    private static boolean isCopyable(Class<?> type) {
        return Serializable.class.isAssignableFrom(type)
                || Immutable.class.isAssignableFrom(type)
                || (type.getName().startsWith("karmi.") && !Remote.class.isAssignableFrom(type));
    }

    @Override
    @SuppressWarnings("ReachabilityFenceUsage") // The task only holds the object until it runs.
    public Object replace(Object value) {
        String problem = " does not implement java.io.Serializable";
        List<Object> lent = local ? null : rmi.lending();
        if (value instanceof Remote remote) {
            Stub stub = Stub.behind(value);
            stub = stub != null ? stub : Stub.behind(rmi.exports().stubFor(value));
            if (stub != null && Stub.referenceOf(stub) instanceof StubReference found) {
                if (lent != null) {
                    lent.add(found.referent());
                    return found.lend();
                }
                StubReference ref = found.withLease();
                if (!local) {
                    return ref.send();
                }
                return ref.programStub instanceof Stub ? ref.programStub : new ProxyOf(ref.stub());
            }
            try {
                Remote jdkStub = RemoteObject.toStub(remote);
                // The JDK keeps an object for its receiver's first lease only if its own stream has sent it.
                CompletableFuture.delayedExecutor(ClientLease.HANDOVER_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> Reference.reachabilityFence(remote));
                return jdkStub;
            } catch (NoSuchObjectException e) {
                problem = " is Remote but not exported; export it before passing it";
            }
        }
        if (value instanceof Enum<?> constant) {
            return new UnexportedConstant(constant.getDeclaringClass(), constant.name());
        }
        // In a snapshot, CachedStatePolicy has decided what is copied.
        if (lent != null || isCopyable(value.getClass())) {
            return value;
        }
        throw new CopyException(CopyException.Kind.UNCOPYABLE, value.getClass().getName() + problem, null);
    }
}
