import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Callable;
import javax.security.auth.Subject;

/** A remote method has none of its caller's context, also within one JVM and in a callback to a waiting thread. */
final class Contexts {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();
    private static final ThreadLocal<String> INHERITED = new InheritableThreadLocal<>();

    private Contexts() {}

    /** Reaches a thread-local only from within a collection. */
    private static final class Key {
        String seen;

        @Override
        public int hashCode() {
            seen = USER.get();
            return 0;
        }
    }

    enum Constant implements Counter {
        EXPORTED {
            @Override
            public int next() {
                return ++count;
            }
        },
        COPIED;

        int count;

        @Override
        public int next() {
            return -1;
        }
    }

    static void run(Service service) throws Exception {
        Servant mine = new Servant(0);
        Service back = (Service) UnicastRemoteObject.toStub(mine);
        USER.set("caller");
        INHERITED.set("caller");
        Report.value("thread-locals", () -> service.run(Contexts::takeIdentity));
        Report.value("thread-locals in a callback", () -> service.run(() -> back.run(Contexts::takeIdentity)));
        Report.value("thread-locals at each level", () -> service.run(() -> {
            USER.set("server");
            try {
                return List.of(back.run(() -> service.run(Contexts::takeIdentity)), USER.get());
            } finally {
                USER.remove();
            }
        }));
        Report.value("thread-locals after a failure", () -> service.run(() -> {
            takeIdentity();
            throw new IllegalStateException("our failure");
        }));
        Report.value("the caller's own", () -> List.of(USER.get(), INHERITED.get()));
        USER.remove();
        INHERITED.remove();

        Subject subject = new Subject();
        Report.value("subject", () -> Subject.doAs(subject, (PrivilegedExceptionAction<Object>)
                () -> List.of(hasSubject(), back.run(Contexts::hasSubject), hasSubject())));
        Report.value("client host after a nested call", () -> back.run(() -> {
            back.echo(1);
            return UnicastRemoteObject.getClientHost();
        }));
        UnicastRemoteObject.unexportObject(mine, true);
        loaders(service);
        constants(service);
    }

    private static Object takeIdentity() {
        Key key = new Key();
        new HashSet<>().add(key);
        String seen = USER.get() + " " + INHERITED.get() + " " + key.seen;
        USER.remove();
        INHERITED.remove();
        return seen;
    }

    private static Object hasSubject() throws Exception {
        return Runtime.version().feature() > 17
                ? Subject.class.getMethod("current").invoke(null) != null
                : Subject.getSubject(java.security.AccessController.getContext()) != null;
    }

    private static void loaders(Service service) throws Exception {
        ClassLoader own = Contexts.class.getClassLoader();
        Servant deployed = under(new ClassLoader("deployed", own) {}, () -> new Servant(0));
        Service stub = (Service) UnicastRemoteObject.toStub(deployed);
        Service.Task swap = () -> {
            String name = Thread.currentThread().getContextClassLoader().getName();
            Thread.currentThread().setContextClassLoader(null);
            return name;
        };
        Report.value("context class loaders", () -> under(new ClassLoader("caller's", own) {}, () -> List.of(
                stub.run(swap),
                service.run(swap),
                service.run(() -> stub.run(swap)),
                Thread.currentThread().getContextClassLoader().getName())));
        UnicastRemoteObject.unexportObject(deployed, true);
    }

    static <T> T under(ClassLoader loader, Callable<T> body) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return body.call();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static void constants(Service service) throws RemoteException {
        UnicastRemoteObject.exportObject(Constant.EXPORTED, 0);
        Report.value("enum constants", () -> {
            List<Object> sent = new ArrayList<>(List.of(Constant.EXPORTED, Constant.COPIED, Constant.COPIED, "end"));
            List<?> back = (List<?>) service.echo(sent);
            service.call(Constant.EXPORTED);
            return List.of(Constant.EXPORTED.count, back.get(0) instanceof Enum, back.subList(1, 4));
        });
        UnicastRemoteObject.unexportObject(Constant.EXPORTED, true);
    }
}
