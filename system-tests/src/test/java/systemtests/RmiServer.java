package systemtests;

import java.net.ServerSocket;
import java.nio.file.Path;

/** A program that runs as a server under the agent, and as its clients. Its arguments are its role and a port. */
final class RmiServer implements AutoCloseable {
    static final String AGENT = "-javaagent:" + RmiPrograms.AGENT;

    private final Path home;
    private final String main;
    private final int port;
    private final Running server;

    RmiServer(Path home, String main, Path classes, Object... options) throws Exception {
        this.home = home;
        this.main = main;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        server = java(AGENT, "-cp", classes)
                .and(options)
                .and(main, "server", port)
                .start();
        try {
            server.awaitOutput("ready\n");
        } catch (Exception | Error e) {
            server.close();
            throw e;
        }
    }

    private Command java(Object... options) {
        return Command.java("-XX:TieredStopAtLevel=1", "-Duser.home=" + home, "-Djava.rmi.server.hostname=127.0.0.1")
                .and(options);
    }

    /** Runs a client with these options of the JVM. */
    Result call(Object... options) throws Exception {
        return java(options).and(main, "client", port).run();
    }

    @Override
    public void close() {
        server.close();
    }
}
