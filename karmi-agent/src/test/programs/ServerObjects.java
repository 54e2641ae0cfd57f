import java.io.ObjectInputFilter;
import java.rmi.MarshalledObject;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RemoteObject;
import java.rmi.server.RemoteServer;
import java.rmi.server.ServerNotActiveException;
import java.rmi.server.UnicastRemoteObject;
import java.rmi.server.Unreferenced;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** Exporting and unexporting, the JDK's base classes, filters, and {@code unreferenced}. */
final class ServerObjects {
    /** It calls the static methods that it inherits, so the class file names this class as their owner. */
    private static class OwnServer extends RemoteServer implements Echo {
        @Override
        public Object echo(Object value) throws RemoteException {
            try {
                return List.of(getClientHost(), toStub(this).equals(value));
            } catch (ServerNotActiveException e) {
                return e;
            }
        }
    }

    /** Its class file names no class of RMI. */
    private static final class Indirect extends OwnServer {
        @Override
        public Object echo(Object value) {
            Callable<Object> nested = new Callable<>() {
                @Override
                public Object call() throws Exception {
                    return getClientHost();
                }
            };
            Callable<Object> referenced = Indirect::getClientHost;
            try {
                return List.of(getClientHost(), nested.call(), referenced.call(), toStub(this).equals(value));
            } catch (Exception e) {
                return e;
            }
        }
    }

    private static final class BelowHiding extends Hiding {
        @Override
        public Object echo(Object value) {
            return toStub(this);
        }
    }

    private static class Hiding extends RemoteObject implements Echo {
        public static Remote toStub(Remote object) {
            return null;
        }

        @Override
        public Object echo(Object value) {
            return toStub(this);
        }
    }

    private static final class Unicast extends UnicastRemoteObject implements Echo {
        Unicast() throws RemoteException {}

        @Override
        public Object echo(Object value) {
            return value;
        }
    }

    private static final class Session extends Echo.Plain implements Unreferenced {
        final CompletableFuture<Object> told = new CompletableFuture<>();

        @Override
        public void unreferenced() {
            Report.value("unexport in unreferenced", () -> UnicastRemoteObject.unexportObject(this, false));
            told.complete(Thread.currentThread().getContextClassLoader().getName());
        }
    }

    static void run(int port) throws Exception {
        Report.value("export null", () -> UnicastRemoteObject.exportObject(null, 0));
        Report.value("unexport null", () -> UnicastRemoteObject.unexportObject(null, true));
        Report.value("the stub of null", () -> RemoteObject.toStub(null));
        baseClasses();
        Report.value("unexport during a call", ServerObjects::unexportDuringCall);
        Report.value("unreferenced after unbind", () -> unbind(port));
        filters();
    }

    private static void baseClasses() throws Exception {
        for (Echo server : List.of(new OwnServer(), new Hiding(), new Indirect(), new BelowHiding())) {
            Echo stub = (Echo) UnicastRemoteObject.exportObject(server, 0);
            Report.value("a subclass of " + server.getClass().getSuperclass().getSimpleName(), () -> stub.echo(stub));
            Report.value("its reference", ((RemoteObject) server)::getRef);
            UnicastRemoteObject.unexportObject(server, true);
        }
        Unicast unicast = new Unicast();
        int hash = unicast.hashCode();
        Report.value("a UnicastRemoteObject", () -> List.of(
                hash == RemoteObject.toStub(unicast).hashCode(),
                unicast.toString().startsWith("ServerObjects$Unicast["),
                unicast.getRef().remoteEquals(((RemoteObject) java.lang.reflect.Proxy.getInvocationHandler(RemoteObject.toStub(unicast))).getRef()),
                UnicastRemoteObject.unexportObject(unicast, false),
                hash == unicast.hashCode()));
        Echo plain = new Echo.Plain();
        Remote stub = UnicastRemoteObject.exportObject(plain, 0);
        Report.value("a stub is exported", () -> {
            Echo relay = (Echo) UnicastRemoteObject.exportObject(stub, 0);
            return List.of(relay.echo(1), relay.equals(stub), UnicastRemoteObject.unexportObject(stub, true));
        });
        UnicastRemoteObject.unexportObject(plain, true);
    }

    private static Object unexportDuringCall() throws Exception {
        CountDownLatch inside = new CountDownLatch(1);
        CompletableFuture<Object> answer = new CompletableFuture<>();
        Echo slow = value -> {
            inside.countDown();
            return answer.join();
        };
        Echo stub = (Echo) UnicastRemoteObject.exportObject(slow, 0);
        FutureTask<Object> call = new FutureTask<>(() -> stub.echo(null));
        new Thread(call).start();
        inside.await();
        boolean gently = UnicastRemoteObject.unexportObject(slow, false);
        boolean forced = UnicastRemoteObject.unexportObject(slow, true);
        Report.value("a call after that", () -> stub.echo(null));
        answer.complete("finished");
        return List.of(gently, forced, call.get());
    }

    private static Object unbind(int port) throws Exception {
        Session session = new Session();
        Registry created = LocateRegistry.createRegistry(port);
        Registry registry = (Registry) RemoteObject.toStub(created);
        ClassLoader loader = new ClassLoader("exporter's", ServerObjects.class.getClassLoader()) {};
        registry.bind("session", Contexts.under(loader, () -> UnicastRemoteObject.exportObject(session, 0)));
        System.gc();
        boolean early = session.told.isDone();
        registry.unbind("session");
        Report.eventually(session.told::isDone);
        UnicastRemoteObject.unexportObject(created, true);
        return List.of(early, session.told.getNow("not told"));
    }

    private static void filters() throws Exception {
        List<Object> nested = new ArrayList<>(List.of(new ArrayList<>(List.of(new ArrayList<>(List.of(1))))));
        filtered("depth", ObjectInputFilter.Config.createFilter("maxdepth=2"), () -> nested);
        filtered("array length", ObjectInputFilter.Config.createFilter("maxarray=3"), () -> new int[4]);
        filtered("nothing but strings", ObjectInputFilter.Config.createFilter("!*"), () -> "text");
        filtered("no numbers", ObjectInputFilter.Config.createFilter("!*"), () -> 1);
        filtered("a filter that throws", question -> {
            throw new IllegalStateException("our filter");
        }, () -> 1);
        filtered("within a MarshalledObject", ObjectInputFilter.Config.createFilter("!java.util.ArrayList"), () -> new MarshalledObject<>(nested));
    }

    private static void filtered(String name, ObjectInputFilter filter, Callable<Object> argument) throws Exception {
        Echo opening = value -> {
            try {
                return value instanceof MarshalledObject<?> marshalled ? marshalled.get() : value;
            } catch (java.io.IOException | ClassNotFoundException e) {
                return e.getClass().getName();
            }
        };
        Echo stub = (Echo) UnicastRemoteObject.exportObject(opening, 0, filter);
        Report.value("filter, " + name, () -> {
            try {
                return stub.echo(argument.call());
            } catch (java.rmi.ServerException e) {
                return e.getCause().getClass().getName() + " of " + e.getCause().getCause().getClass().getName();
            }
        });
        UnicastRemoteObject.unexportObject(opening, true);
    }
}
