import java.rmi.server.UnicastRemoteObject;
import java.util.concurrent.Callable;

/** A null that aggregated calls leave on the stack, and that is used only after them. */
final class NullMessages {
    private static int[][] rows = new int[1][];
    private static StringBuilder absent;

    static void run() throws Exception {
        Echo server = new Echo.Plain();
        Echo stub = (Echo) UnicastRemoteObject.exportObject(server, 0);
        print("a null result", () -> ((Echo) stub.echo(null)).echo(index(stub.echo(0))));
        print("a null field", () -> {
            stub.echo(0);
            return absent.append(index(stub.echo(0)));
        });
        print("a null element", () -> {
            stub.echo(0);
            return rows[index(stub.echo(0))].length;
        });
        UnicastRemoteObject.unexportObject(server, true);
    }

    /** It ends the run, since it needs a result at the caller. */
    private static int index(Object result) {
        return result.hashCode();
    }

    private static void print(String name, Callable<Object> body) throws Exception {
        try {
            body.call();
        } catch (NullPointerException e) {
            System.out.println(name + ": " + e.getMessage());
        }
    }
}
