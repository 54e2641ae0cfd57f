import java.rmi.MarshalledObject;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What calls mean. The server runs this on its own stub, and the client on the one that it has looked up. */
final class Calls {
    private Calls() {}

    static void run(Service service) throws Exception {
        values(service);
        failures(service);
        references(service);
        threads(service);
        Hooks.run(service);
        Contexts.run(service);
    }

    private static void values(Service service) {
        Report.value("primitives", () -> service.all(true, (byte) -2, (short) 3, 'c', 5, 1L << 40, 7.5f, -8.25));
        Report.value("null", () -> service.echo(null));
        Report.value("a copy", () -> {
            Values.Box box = new Values.Box(new ArrayList<>(List.of(1, "a")));
            Values.Box copy = (Values.Box) service.echo(box);
            return List.of(copy == box, copy.content == box.content, copy.content, copy.scratch);
        });
        Report.value("one graph", () -> {
            int[] array = {1};
            return List.of(service.same(array, array), service.same(array, array.clone()));
        });
        byte[] large = new byte[1 << 20];
        Arrays.fill(large, 1000, 500_000, (byte) 9);
        Report.value("large", () -> Arrays.equals(large, (byte[]) service.echo(large)));
        Report.value("client host", service::clientHost);
        Report.value("client host outside a call", UnicastRemoteObject::getClientHost);
    }

    private static void failures(Service service) throws RemoteException {
        for (Service.Failure failure : Service.Failure.values()) {
            Report.action("throws " + failure, () -> service.fail(failure));
        }
        Report.value("unserializable argument", () -> service.echo(new Values.Box(new Values.NotSerializable())));
        Report.value("unserializable JDK argument", () -> service.echo(Thread.currentThread()));
        Report.value("unexported argument", () -> service.call(new Counter.Plain()));
        Report.value("unserializable result", service::unserializable);
        Report.value("unreadable argument", () -> service.echo(new Values.Unreadable()));
        Report.value("unreadable result", service::unreadable);
        Service filtered = service.filtered();
        Report.value("filter passes", () -> filtered.echo(new ArrayList<>(List.of(1))));
        Report.value("filter rejects", () -> filtered.echo(new Values.Box(1)));
        Report.value("filter is the object's own", () -> ((Values.Box) service.echo(new Values.Box(1))).content);
    }

    private static void references(Service service) throws Exception {
        Report.value("stubs are equal", () -> {
            Service again = service.self();
            return List.of(again.equals(service), service.equals(again), again.hashCode() == service.hashCode());
        });
        Report.value("a stub comes home as a stub", () -> service.isSelf(service));
        for (Service.Kind kind : Service.Kind.values()) {
            Counter counter = service.make(kind);
            Report.value("by reference " + kind, () -> List.of(counter.next(), service.call(counter), counter.next()));
            Report.value("unequal " + kind, () -> counter.equals(service) || counter.equals(service.make(kind)));
            Counter doomed = service.make(kind);
            Report.value("unexport " + kind, service::unexportLast);
            Report.value("unexported " + kind, doomed::next);
        }
        Report.value("unexport twice", service::unexportLast);
        Report.value("unexport during a call", service::unexportSelfIfIdle);
        Report.value("copied unless exported", () -> {
            Counter counter = new Values.SerializableCounter();
            return List.of(service.call(counter), service.call(counter));
        });
        Report.value("map keys", () -> {
            Map<Object, Object> map = new HashMap<>(Map.of(service, "found"));
            return ((Map<?, ?>) service.echo(map)).get(service.self());
        });
        Report.value("marshalled", () -> {
            MarshalledObject<Service> marshalled = new MarshalledObject<>(service);
            return List.of(marshalled.get().echo(1), marshalled.get().equals(service));
        });

        Servant mine = new Servant(0);
        Report.value("callbacks", () -> service.countDown(mine, 9));
        Report.value("own object comes back as its stub", () -> {
            Object back = service.echo(mine);
            return List.of(back instanceof Servant, Set.of(UnicastRemoteObject.toStub(mine)).contains(back));
        });
        Report.value("this from a constructor", () -> new Eager(service).seen);
    }

    private static final class Eager extends UnicastRemoteObject implements Counter {
        final int seen;

        Eager(Service service) throws RemoteException {
            seen = service.call(this);
            unexportObject(this, true);
        }

        @Override
        public int next() {
            return 42;
        }

        @Override
        public int hashCode() {
            throw new IllegalStateException("our object is not ready");
        }
    }

    private static void threads(Service service) throws Exception {
        Counter counter = service.make(Service.Kind.PLAIN);
        Thread[] threads = IntStream.range(0, 4)
                .mapToObj(i -> new Thread(() -> {
                    try {
                        for (int n = 0; n < 25; n++) {
                            counter.next();
                        }
                    } catch (RemoteException e) {
                        e.printStackTrace(System.out);
                    }
                }))
                .toArray(Thread[]::new);
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        Report.value("many threads", counter::next);
        Report.value("an interrupt stays with the caller", () -> {
            Thread.currentThread().interrupt();
            return List.of(service.nap(5), Thread.interrupted());
        });
    }
}
