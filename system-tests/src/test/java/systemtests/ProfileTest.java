package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ProfileTest {
    private static Path classes;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("profiled");
        Programs.jpc(
                classes,
                List.of(ProfilePage.SOURCES.resolve("Shop.java"), ProfilePage.SOURCES.resolve("Ending.java")),
                "--no-aggregate");
    }

    private Path report() {
        return folder.resolve("report.html");
    }

    private Command profiled(int nodes, Object... words) {
        return Command.job("-np", nodes, "-cp", classes, "--profile", report()).and(words);
    }

    @Test
    void callsAreCountedUnderTheirOwnLines() throws Exception {
        assertThat(profiled(3, "Shop").run())
                .isEqualTo(Result.success("local 1400\nremote 500\nwaited true\ntrips 3\nnode 2 21\n"));
        ProfilePage page = ProfilePage.read(report(), "Shop");
        page.assertLine("read", "Shop.Catalog.priceOf", 300, "Cache it");
        page.assertLine("field", "Shop.Catalog.prices", 10, "Cache it");
        page.assertLine("write", "Shop.Till.ring", 200, "Move it. 100% of these calls go from node 0 to node 2");
        page.assertLine("bulk", "Shop.Till.stock", 10, "Move it. Each call carries 100 kB");
        page.assertLine("static", "Shop.Rates.TAX", 20, "Mark it immutable");
        page.assertLine("new", "new Shop.Catalog", 1, "Move it");
        page.assertLine("counter", "RemoteCounter.add", 10, "");
        page.assertLine("bridge", "Shop.Till.compareTo", 10, "");
        page.assertLine("throws", "Shop.Till.fail", 10, "");
        page.assertLine("monitor", "synchronized", 1, "Move it");
        assertThat(page.row("copies", "copy"))
                .startsWith("Shop.Till.drop copies Shop.Coin", "700")
                .last()
                .asString()
                .startsWith("Mark it immutable. All fields of Shop.Coin are final");

        assertThat(page.row("bytes", "nested").get(3)).isEqualTo("200 kB");
        assertThat(page.row("bytes", "outer").get(3)).as("without nested calls").endsWith(" B");
        assertThat(page.find("calls", "move")).as("the runtime's own").isEmpty();
        assertThat(page.html())
                .contains("The job ended with status 0.", "1,403 calls on the object", "598 remote calls")
                .containsPattern("includes [1-9][0-9]* round trip")
                .containsPattern("node 0 to node 2: 1,1[0-9]{2},[0-9]{3} bytes")
                .doesNotContain("are missing");
    }

    @Test
    void callsThatShareOrSaveRoundTripsEachCount() throws Exception {
        Programs.jpc(folder, List.of(ProfilePage.SOURCES.resolve("Together.java")));
        assertThat(profiled(2, "-cp", folder, "Together").run()).isEqualTo(Result.success("""
                loop 0 0 900
                runs 800 0 800
                batch 0 0 30
                async 20 0 20
                here 2 0 0
                cached 5 true
                """));
        ProfilePage page = ProfilePage.read(report(), "Together");
        assertThat(page.row("calls", "run"))
                .contains("800", "400")
                .last()
                .asString()
                .startsWith("Cache it");
        assertThat(page.row("calls", "batch")).startsWith("a batch", "30", "1");
        assertThat(page.row("calls", "async")).startsWith("Together.Point.shift", "20", "0");
        assertThat(Integer.parseInt(page.row("calls", "loop").get(2))).isLessThan(900);
        assertThat(page.html()).contains("5 reads from a cached copy");
    }

    @Test
    void linesThatWriteGetNoAdviceToKeepCopies() throws Exception {
        Programs.jpc(folder, List.of(ProfilePage.SOURCES.resolve("Writers.java")), "--no-aggregate");
        profiled(2, "-cp", folder, "Writers").run().assertSuccess();
        ProfilePage page = ProfilePage.read(report(), "Writers");
        assertThat(List.of(
                        "addElement",
                        "flip",
                        "append",
                        "own class",
                        "static method",
                        "both",
                        "method",
                        "through a part"))
                .allSatisfy(line ->
                        assertThat(page.row("calls", line).get(5)).as(line).startsWith("Move it"));
        assertThat(page.row("calls", "reading method").get(5)).startsWith("Cache it");
        assertThat(page.row("calls", "reading call").get(5)).startsWith("Mark it immutable");
    }

    @Test
    void otherJobsLoadNothingOfIt() throws Exception {
        Result result = Command.job("-np", 3, "-J-Xlog:class+load:file=%p.log", "-cp", classes, "Shop")
                .in(folder)
                .run();
        assertThat(result.assertSuccess().out()).startsWith("This job does not count its traffic.");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.toList())
                    .hasSize(3)
                    .allSatisfy(log -> assertThat(Files.readAllLines(log))
                            .anyMatch(line -> line.contains(" jp.internal.cluster.Job "))
                            .noneMatch(line -> line.matches(".* (jp.internal.profile.|jdk.jfr.|\\S*Meter ).*")));
        }
    }

    @Test
    void countersAreJfrEvents() throws Exception {
        Command.job("-np", 2, "-Djp.profile=true", "-J-Xlog:jfr+startup=off", "-cp", classes)
                .and("-J-XX:StartFlightRecording:filename=" + folder, "Ending", "return")
                .run()
                .assertSuccess();
        List<RecordedEvent> events = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path recording : files.toList()) {
                events.addAll(RecordingFile.readAllEvents(recording));
            }
        }
        // JFR's shutdown hook runs beside the program's, which makes one more call.
        assertThat(ofNodeZero(events, "jp.Calls"))
                .anySatisfy(event -> assertThat(event.getLong("remoteCalls")).isBetween(42L, 43L));
        assertThat(ofNodeZero(events, "jp.Traffic"))
                .anyMatch(event -> event.getInt("target") == 1 && event.getLong("roundTrips") >= 42);
        assertThat(ofNodeZero(events, "jp.SourceLine"))
                .anyMatch(event -> event.getString("callee").equals("Ending.Worker.tick")
                        && event.getString("method").equals("Ending.main")
                        && event.getLong("remoteCalls") == 40
                        && event.getDuration("waitingTime").toNanos() > 0);
    }

    private static List<RecordedEvent> ofNodeZero(List<RecordedEvent> events, String name) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(name) && event.getInt("node") == 0)
                .toList();
    }

    private ProfilePage assertEnding(String outcome) throws Exception {
        ProfilePage page = ProfilePage.read(report(), "Ending");
        assertThat(page.html()).contains(outcome);
        page.assertLine("tick", "Ending.Worker.tick", 40, "");
        page.assertLine("end", "Ending.Worker.end", 1, "");
        return page;
    }

    @Test
    void exitOnAnotherNodeIsReportedAfterTheHooks() throws Exception {
        assertThat(profiled(2, "Ending", "exit").run()).isEqualTo(Result.ending(7, ""));
        assertEnding("ended with status 7").assertLine("hook", "Ending.Worker.tick", 1, "");
    }

    @Test
    void oneNodeWhoseMainThrows() throws Exception {
        assertThat(profiled(1, "Ending", "throw").run().status()).isEqualTo(1);
        assertThat(Files.readString(report())).contains("ended with status 1", "<dd>100%", "43 calls on the object");
    }

    @Test
    void survivorsReportAfterADeath() throws Exception {
        try (Running job = profiled(2, "Ending", "wait").start()) {
            Running.signal("KILL", Long.parseLong(job.awaitOutput("\n").replaceAll("\\D", "")));
            assertThat(job.awaitEnd().status()).isEqualTo(137);
        }
        ProfilePage page = assertEnding("during Ending.Worker.end");
        assertThat(page.html()).contains("The last calls of node 1 are missing");
        assertThat(page.find("waiting", "end")).as("a call that never returned").isPresent();
    }

    @Test
    void signalGetsAReportBeforeTheHooksEndAndAnotherAfter() throws Exception {
        try (Running job = profiled(2, "Ending", "wait").start()) {
            job.awaitOutput("waiting");
            Running.signal("TERM", job.pid());
            Running.await().until(() -> Files.exists(report()));
            assertThat(Files.readString(report())).contains("still running");
            assertThat(job.finish().status()).isEqualTo(143);
        }
        assertEnding("A signal ended the job.").assertLine("hook", "Ending.Worker.tick", 1, "");
    }

    @Test
    void onlyTheFirstRankNeedsThePath() throws Exception {
        Path first = Files.createDirectories(folder.resolve("first/out")).getParent();
        assertThat(ranks(first, folder)).containsOnly(Result.success(""));
        ProfilePage.read(first.resolve("out/report.html"), "Ending").assertLine("tick", "Ending.Worker.tick", 40, "");

        List<Result> refused = ranks(folder, first);
        refused.get(0).assertOneLine(2, "--profile cannot write out/report.html: its directory does not exist");
        assertThat(refused.get(1)).isEqualTo(Result.success(""));
    }

    private List<Result> ranks(Path firstDirectory, Path secondDirectory) throws Exception {
        try (Running first = rank(0).in(firstDirectory).start();
                Running second = rank(1).in(secondDirectory).start()) {
            return List.of(first.finish(), second.finish());
        }
    }

    private Command rank(int number) {
        return Command.job("--rendezvous", folder, "-cp", classes, "--profile", "out/report.html", "Ending", "return")
                .with("TMPDIR", folder)
                .with("OMPI_COMM_WORLD_RANK", number)
                .with("OMPI_COMM_WORLD_SIZE", 2)
                .with("OMPI_COMM_WORLD_LOCAL_SIZE", 2);
    }
}
