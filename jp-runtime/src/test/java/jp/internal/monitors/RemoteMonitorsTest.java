package jp.internal.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import jp.internal.node.Box;
import jp.internal.node.InJvmJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RemoteMonitorsTest {
    private final InJvmJob job = new InJvmJob(3);
    private final Box original = job.newBox(2);
    private final Box standIn = job.pass(original, 1);

    @AfterEach
    void close() {
        job.close();
    }

    private CompletableFuture<Boolean> enterAtHome() {
        return CompletableFuture.supplyAsync(() -> {
            synchronized (original) {
                return true;
            }
        });
    }

    @Test
    void blockOnAStandInKeepsOthersOutOfTheOriginal() throws InterruptedException {
        Object token = RemoteMonitors.enter(job.node(1), standIn);
        CompletableFuture<Boolean> other = enterAtHome();

        assertThat(RemoteMonitors.use(job.node(1), standIn, RemoteMonitors.Use.HOLDS_LOCK, 0, 0))
                .isTrue();
        assertThat(other).isNotDone();
        RemoteMonitors.exit(token);
        assertThat(other).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void monitorIsFreedWhenItsHoldersNodeDies() {
        Object token = RemoteMonitors.enter(job.node(1), standIn);
        CompletableFuture<Boolean> other = enterAtHome();

        job.kill(1);

        assertThat(other).succeedsWithin(Duration.ofSeconds(30));
        RemoteMonitors.exit(token);
    }
}
