package karmi.access.internal.generate;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.access.internal.stub.RemoteInterfaces;
import karmi.access.internal.stub.Stub;
import karmi.access.internal.stub.StubOwner;
import karmi.reference.RemoteReference;

/** The generated class for a list of remote interfaces. */
public record StubClass(List<Class<?>> interfaces, Constructor<? extends Stub> constructor) {
    private static final ClassValue<Map<List<Class<?>>, StubClass>> BY_FIRST_INTERFACE = new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, StubClass> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    public static StubClass of(List<Class<?>> interfaces) {
        Map<List<Class<?>>, StubClass> known = BY_FIRST_INTERFACE.get(interfaces.get(0));
        StubClass stubClass = known.get(interfaces);
        if (stubClass != null) {
            return stubClass;
        }
        // Defining a class can run an interface's initializer, so no lock is held, and the loser of a race is dropped.
        StubClass generated = generate(List.copyOf(interfaces));
        stubClass = known.putIfAbsent(generated.interfaces, generated);
        return stubClass != null ? stubClass : generated;
    }

    private static StubClass generate(List<Class<?>> interfaces) {
        for (Class<?> type : interfaces) {
            RemoteInterfaces.check(type);
        }
        try {
            Class<? extends Stub> type =
                    new StubGenerator(interfaces).generate().asSubclass(Stub.class);
            return new StubClass(interfaces, type.getConstructor(StubOwner.class, RemoteReference.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot generate a stub for " + interfaces, e);
        }
    }

    public Stub create(StubOwner owner, RemoteReference reference) {
        try {
            return constructor.newInstance(owner, reference);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a stub for " + interfaces, e);
        }
    }
}
