package served;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import karmi.access.Access;
import karmi.access.internal.stub.Stub;

/** The second JVM. It writes how to reach each implementation's lobby, and serves until its standard input ends. */
public final class Server {
    /** Nothing else keeps them from being collected. */
    private static final List<Lobby> LOBBIES = new ArrayList<>();

    private Server() {}

    public static void main(String[] args) throws IOException {
        if (Server.class.getResource("/karmi/batch/Batch.class") != null) {
            throw new IllegalStateException("A server must do without karmi-batch");
        }
        // Exported objects would keep the JVM alive, also after a failure.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        ObjectOutputStream out = new ObjectOutputStream(System.out);
        out.writeObject(new ArrayList<>(Rmi.ENDPOINT.endpoint().addresses()));
        for (Rmi rmi : Rmi.values()) {
            LOBBIES.add(new PlainLobby(rmi));
            Lobby stub = rmi.export(Lobby.class, LOBBIES.get(LOBBIES.size() - 1));
            // With karmi.jrmp, the proxy before KaRMI's stub would be written as one of the JDK's.
            Object sent = rmi == Rmi.DROP_IN ? Stub.behind(stub) : stub;
            out.writeObject(rmi == Rmi.ACCESS ? Access.referenceOf(stub).objectNumber() : sent);
        }
        out.flush();
        System.in.readAllBytes();
        System.exit(0);
    }
}
