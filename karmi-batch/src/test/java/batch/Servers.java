package batch;

import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import karmi.batch.Batch;
import karmi.batch.Batched;
import org.junit.jupiter.api.function.Executable;
import served.Lobby;
import served.Probe;
import served.Rmi;
import served.Server;

/** A JVM without {@code karmi-batch}, and its lobbies. */
@Batched(Lobby.class)
final class Servers implements AutoCloseable {
    /** It ends with this JVM, which closes its standard input. */
    private static Servers shared;

    private final Process process;
    private final Map<Rmi, Lobby> lobbies = new EnumMap<>(Rmi.class);

    Servers(String... options) throws Exception {
        Path batch = Path.of(
                Batch.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String path = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).equals(batch))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", path, Server.class.getName()));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        ObjectInputStream in = new ObjectInputStream(process.getInputStream());
        String[] addresses = ((List<?>) in.readObject()).toArray(new String[0]);
        for (Rmi rmi : Rmi.values()) {
            Object written = in.readObject();
            lobbies.put(
                    rmi,
                    written instanceof Long number
                            ? Rmi.ENDPOINT.stub(
                                    Lobby.class,
                                    Rmi.ENDPOINT.endpoint().peer(addresses).reference(number))
                            : (Lobby) written);
        }
    }

    static synchronized Lobby lobby(Rmi rmi) throws Exception {
        if (shared == null) {
            shared = new Servers("-Dkarmi.cache.leaseMillis=600000");
        }
        return shared.ownLobby(rmi);
    }

    static Probe probe(Rmi rmi) throws Exception {
        return lobby(rmi).probe();
    }

    Lobby ownLobby(Rmi rmi) {
        return lobbies.get(rmi);
    }

    /** Counts the requests that some code sends from this thread through KaRMI. */
    static long roundTrips(Executable code) throws Throwable {
        long before = requests();
        code.execute();
        return requests() - before;
    }

    private static long requests() throws IOException {
        return Rmi.ENDPOINT.endpoint().control().requestsSent()
                + karmi.rmi.internal.RmiEndpoint.get().endpoint().control().requestsSent();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
