package systemtests;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that share a {@link Testbed}: each gets a home folder, and must leave no process or file of a job. */
abstract class LeavesNothing {
    @TempDir
    Path home;

    @AfterEach
    void nothingIsLeft() throws IOException {
        Testbed.assertNothingLeft(home);
    }
}
