package karmi.rmi.internal.registry;

import java.rmi.AlreadyBoundException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.registry.Registry;
import java.util.Arrays;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;

/** A registry's names. */
public final class RegistryBindings implements Registry {
    @SuppressWarnings("JdkObsolete") // Backwards, it lists the names in the JDK's order.
    private final Map<String, Remote> bound = new Hashtable<>(101);

    @Override
    public Remote lookup(String name) throws NotBoundException {
        Remote found = bound.get(name);
        if (found == null) {
            throw new NotBoundException(name);
        }
        return found;
    }

    @Override
    public void bind(String name, Remote obj) throws AlreadyBoundException {
        if (bound.putIfAbsent(name, obj) != null) {
            throw new AlreadyBoundException(name);
        }
    }

    @Override
    public void rebind(String name, Remote obj) {
        bound.put(name, obj);
    }

    @Override
    public void unbind(String name) throws NotBoundException {
        if (bound.remove(name) == null) {
            throw new NotBoundException(name);
        }
    }

    @Override
    public String[] list() {
        List<String> names = Arrays.asList(bound.keySet().toArray(new String[0]));
        Collections.reverse(names);
        return names.toArray(new String[0]);
    }
}
