import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.rmi.MarshalledObject;
import java.rmi.RemoteException;
import java.rmi.server.RemoteObject;
import java.rmi.server.RemoteObjectInvocationHandler;
import java.rmi.server.RemoteRef;
import java.rmi.server.RemoteStub;
import java.rmi.server.UnicastRemoteObject;
import java.util.ArrayList;
import java.util.List;

/** Stubs from rmic, stubs as proxies, and exported objects in a MarshalledObject. */
final class StubForms {
    private static final class Unicast extends UnicastRemoteObject implements Echo {
        Unicast() throws RemoteException {}

        @Override
        public Object echo(Object value) {
            return value;
        }
    }

    private interface Marshaller {
        MarshalledObject<Object> marshal(Object value) throws IOException;
    }

    static void run() throws Exception {
        compiled();
        Echo plain = new Echo.Plain();
        Echo stub = (Echo) UnicastRemoteObject.exportObject(plain, 0);
        proxies(stub);
        marshalled(plain, stub);
    }

    private static void compiled() throws Exception {
        Compiled server = new Compiled() {};
        RemoteStub stub = UnicastRemoteObject.exportObject(server);
        Echo echo = (Echo) stub;
        Report.value("a stub class", () -> List.of(stub.getClass(), echo.echo(1), RemoteObject.toStub(server).equals(stub)));
        Report.value("its object is sent", () -> describe(echo.echo(server), stub));
        Report.value("it is sent", () -> describe(echo.echo(stub), stub));
        Report.value("it is saved", () -> describe(saved(stub), stub));
        Report.value("its method throws", () -> echo.echo(new AssertionError("our error")));
        Report.value("export twice", () -> UnicastRemoteObject.exportObject(server));
        UnicastRemoteObject.unexportObject(server, true);
        Report.value("it is stale", () -> echo.echo(1));
        Report.value("a stub class and a port", () -> UnicastRemoteObject.exportObject(server, 0).getClass());
    }

    private static Object describe(Object copy, Object stub) throws RemoteException {
        return List.of(copy.getClass() == stub.getClass(), copy.equals(stub), copy.hashCode() == stub.hashCode(), ((Echo) copy).echo(2));
    }

    private static Object saved(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private static void proxies(Echo stub) throws Exception {
        Report.value("proxy classes", () -> List.of(Proxy.isProxyClass(stub.getClass()), Proxy.isProxyClass(String.class)));
        RemoteRef ref = ((RemoteObject) Proxy.getInvocationHandler(stub)).getRef();
        Echo own = (Echo) Proxy.newProxyInstance(
                Echo.class.getClassLoader(), new Class<?>[] {Echo.class}, new RemoteObjectInvocationHandler(ref));
        Report.value("a proxy on a stub's reference", () -> List.of(own.echo(1), ((Echo) stub.echo(own)).echo(2), ((Echo) saved(own)).echo(3)));
        Report.value("references are equal", () -> ref.remoteEquals(((RemoteObject) Proxy.getInvocationHandler(stub.echo(stub))).getRef()));
        Report.value("the handler of no proxy", () -> Proxy.getInvocationHandler("text"));
    }

    private static void marshalled(Echo plain, Echo stub) throws Exception {
        Unicast unicast = new Unicast();
        Report.value("an exported object is marshalled", () -> describe(new MarshalledObject<>(plain).get(), stub));
        Report.value("within a list", () -> {
            List<Object> list = new MarshalledObject<>(new ArrayList<Object>(List.of(unicast, "text"))).get();
            return List.of(describe(list.get(0), RemoteObject.toStub(unicast)), list.get(1));
        });
        Marshaller byReference = MarshalledObject::new;
        Report.value("by a constructor reference", () -> describe(byReference.marshal(plain).get(), stub));
        Report.value("as its stub is", () -> new MarshalledObject<>(plain).equals(new MarshalledObject<>(stub)));
        Report.value("and is sent", () -> describe(((MarshalledObject<?>) stub.echo(new MarshalledObject<>(plain))).get(), stub));
        Report.value("other values", () -> List.of(
                new MarshalledObject<>(new ArrayList<>(List.of(1, "a"))).hashCode(),
                new MarshalledObject<>(null).hashCode(),
                String.valueOf(new MarshalledObject<>(null).get())));
        Report.value("an object that is not exported", () -> new MarshalledObject<>(new Echo.Plain()));
    }
}
