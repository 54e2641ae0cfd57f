package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FuturesTest {
    @Test
    @Timeout(180)
    void aPassedFutureFailsIfItsOutcomeCannotArrive() throws Exception {
        Path classes = Programs.emptyFolder("futures");
        Programs.jpc(classes, List.of(Path.of("src/test/futures/LostFutures.java")));

        Result result = Command.job("-np", 2, "--keep-going", "-cp", classes, "LostFutures")
                .run();

        assertThat(result.out()).as(result.err()).isEqualTo("java.lang.Thread cannot be copied\nfalse\nNode 1\n");
    }
}
