package karmi.rmi.internal.marshal;

import java.io.ObjectInputFilter;
import java.lang.reflect.Proxy;
import java.rmi.Remote;
import java.rmi.server.ObjID;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RemoteRef;
import java.rmi.server.UID;
import java.util.List;

/** Passes what registries and leases need: names, numbers and stubs. */
public enum ServiceArgumentFilter implements ObjectInputFilter {
    FILTER;

    private static final int DEEPEST = 20;
    private static final int LONGEST_ARRAY = 1 << 24;
    private static final List<Class<?>> PASSED = List.of(
            String.class,
            Number.class,
            Boolean.class,
            Class.class,
            Remote.class,
            Proxy.class,
            RemoteRef.class,
            RMIClientSocketFactory.class,
            RMIServerSocketFactory.class,
            ObjID.class,
            UID.class);

    @Override
    public Status checkInput(FilterInfo question) {
        if (question.depth() > DEEPEST || question.arrayLength() > LONGEST_ARRAY) {
            return Status.REJECTED;
        }
        Class<?> type = question.serialClass();
        // An array's elements are asked about one by one.
        boolean passed =
                type == null || type.isArray() || PASSED.stream().anyMatch(kind -> kind.isAssignableFrom(type));
        return passed ? Status.ALLOWED : Status.REJECTED;
    }
}
