package karmi.rmi.internal.registry;

import java.rmi.AlreadyBoundException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.registry.Registry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A registry's names. */
public final class RegistryBindings implements Registry {
    private final Map<String, Remote> bound = new ConcurrentHashMap<>();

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
        return bound.keySet().toArray(new String[0]);
    }
}
