import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jp.lang.Async;

/** An asynchronous call means what the plain call does, and gives its outcome later. */
@SuppressWarnings("remote")
public class Futures {
    static int evaluated;

    public static void main(String[] args) throws Exception {
        Server server = /** @at 1 */ new SubServer();
        System.out.println(Async.call(server, s -> s.all(true, (byte) -1, (short) -2, 'c', -3, -4L, 5.5f, -6.5, null))
                .get());
        System.out.println(Async.call(server, Server::letter).get() + " "
                + Async.call(server, Server::half).get() + " "
                + Async.call(server, Server::name).get() + " "
                + Async.run(server, Server::name).get());

        // Arguments are evaluated and copied at the start, and results when the method returns.
        int[] buffer = {0};
        List<CompletableFuture<List<Integer>>> logs = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            logs.add(Async.call(server, s -> s.log(buffer, buffer, ++evaluated)));
            buffer[0] += 10;
        }
        System.out.println(evaluated + " " + logs.get(2).get() + " " + logs.get(0).getNow(null) + " " + buffer[0]);
        System.out.println(Async.call(server, s -> s.echo(server)).get() == server);
        System.out.println(Async.call(server, s -> s.echo(Async.call(server, Server::name).join())).get());

        report(Async.run(server, Server::fail));
        report(Async.run(server, s -> s.echo(List.of(new Thread()))));
        report(Async.call(server, Server::uncopyable));
        report(Async.run(server, Server::uncopyable));
        report(Async.run(server, s -> s.echo(Integer.parseInt("x"))));

        // It holds none of its caller's monitors, and a callback may wait for another call.
        synchronized (server) {
            System.out.println(Async.call(server, Server::holdsItself).get());
        }
        List<CompletableFuture<String>> nested = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            nested.add(Async.call(server, Server::letter)
                    .thenApply(letter -> "" + letter + Async.call(server, Server::name).join()));
        }
        System.out.println(nested.stream().map(CompletableFuture::join).distinct().toList());

        try {
            Async.run(new Object(), new Async.Action<>() {
                public void on(Object target) {}
            });
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
        try {
            Async.run(server, new Async.Action<>() {
                public void on(Server target) {
                    target.name();
                    target.name();
                }
            });
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }

        // The job waits for calls that nobody else waits for.
        Async.call(server, Server::slow).thenAccept(System.out::println);
    }

    static void report(CompletableFuture<?> future) {
        try {
            System.out.println("gave " + future.join());
        } catch (CompletionException e) {
            System.out.println(e.getCause().toString().replaceAll(" cannot be copied.*", ""));
        }
    }
}

@SuppressWarnings("remote")
remote class Server {
    private final List<Integer> log = new ArrayList<>();

    String all(boolean z, byte b, short s, char c, int i, long l, float f, double d, Object o) {
        return Arrays.asList(z, b, s, c, i, l, f, d, o).toString();
    }

    char letter() {
        return 'x';
    }

    float half() {
        return 0.5f;
    }

    Object name() {
        return "server";
    }

    List<Integer> log(int[] first, int[] second, int add) {
        first[0] += add;
        log.add(second[0]);
        return log;
    }

    <T> T echo(T value) {
        return value;
    }

    void fail() throws IOException {
        throw new IOException("checked");
    }

    Object uncopyable() {
        return new Thread();
    }

    boolean holdsItself() {
        return Thread.holdsLock(this);
    }

    String slow() throws InterruptedException {
        Thread.sleep(300);
        return "last, daemon: " + Thread.currentThread().isDaemon();
    }
}

remote class SubServer extends Server {
    @Override
    String name() {
        return "sub";
    }
}
