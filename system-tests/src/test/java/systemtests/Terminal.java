package systemtests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import systemtests.Page.Block;

/** Does in one folder what a page tells its reader to: saves its files, edits them, and types its commands. */
final class Terminal implements AutoCloseable {
    /** The port in the manual's commands. Something else may have it here, so a free one takes its place. */
    private static final String REGISTRY_PORT = "1099";

    private final Path folder;
    private final String port;
    private final List<Running> background = new ArrayList<>();
    private Testbed testbed;
    private Path lastFile;

    /** What runs before each command. Plain JVMs keep their secret in the folder, and their calls on loopback. */
    private String profile = """
            PATH="$BIN:$JAVA_HOME/bin:$PATH"
            java() { command java -Duser.home="$PWD" -Djava.rmi.server.hostname=127.0.0.1 "$@"; }
            """;

    Terminal(Path folder) throws IOException {
        this.folder = folder;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = Integer.toString(free.getLocalPort());
        }
    }

    void follow(Page page) throws Exception {
        for (Block block : page.blocks()) {
            if (block.fileName().isPresent()) {
                lastFile = Files.writeString(folder.resolve(block.fileName().get()), block.text());
            } else if (block.language().equals("diff")) {
                edit(block);
            } else if (block.language().equals("console")) {
                assertThat(block.text()).startsWith("$ ");
                for (String step : block.text().substring(2).split("(?m)^\\$ ", -1)) {
                    String[] commandAndOutput = step.split("\n", 2);
                    type(commandAndOutput[0].replace(REGISTRY_PORT, port), commandAndOutput[1]);
                }
            }
        }
    }

    /** A diff is about the file that the page showed last, and each of its hunks must fit in one place. */
    private void edit(Block diff) throws IOException {
        String source = Files.readString(lastFile);
        for (String hunk : diff.text().split("(?m)^@@\n", -1)) {
            String old = without("+", hunk);
            assertThat(source).containsOnlyOnce(old);
            source = source.replace(old, without("-", hunk));
        }
        Files.writeString(lastFile, source);
    }

    private static String without(String sign, String hunk) {
        return hunk.lines()
                .filter(line -> !line.startsWith(sign))
                .map(line -> line.isEmpty() ? line : line.substring(1))
                .collect(joining("\n", "\n", "\n"));
    }

    private void type(String line, String output) throws Exception {
        if (line.startsWith("export ")) {
            assertThat(output).isEmpty();
            profile += line + "\n";
        } else if (line.endsWith(" &")) {
            // The shell waits, so that closing it finds its child.
            Running running = command(line + " wait").merged().start();
            background.add(running);
            assertThat(running.awaitOutput(output)).as(line).isEqualTo(output);
        } else {
            int status = output.contains(": error: ") ? 1 : 0;
            assertThat(command(line).merged().run()).as(line).isEqualTo(Result.ending(status, output));
        }
    }

    /** A line that needs {@code mpirun} runs on the login host of a testbed, whose hosts are those that the manual names. */
    Command command(String line) throws Exception {
        Object[] shell = {"sh", "-c", profile + line};
        boolean cluster = line.startsWith("mpirun ") || line.contains(" --host");
        if (cluster && testbed == null) {
            testbed = new Testbed(folder.getFileName() + "-hosts", "mpirun");
        }
        return (cluster
                        ? testbed.command(folder, shell)
                        : Command.of("env", shell).in(folder))
                .with("BIN", Command.ROOT.resolve("bin"))
                .with("OMPI_MCA_rmaps_base_oversubscribe", 1);
    }

    @Override
    public void close() {
        background.forEach(Running::close);
        if (testbed != null) {
            testbed.close();
        }
    }
}
