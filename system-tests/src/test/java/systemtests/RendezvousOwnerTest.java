package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendezvousOwnerTest {
    private static final int STRANGER = 54_321;

    /** The rank is not called root, but can read every file, as with some capabilities and on some file systems. */
    @Test
    void rankIgnoresAnotherUsersFileUntilItIsItsOwn(@TempDir Path folder) throws Exception {
        Object own = Files.getAttribute(folder, "unix:uid");
        assumeTrue(own.equals(0), "only root can give a file away");
        TwoRanks ranks = new TwoRanks(folder);
        try (Running first = ranks.rank(0, "Echo", "met").start()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            ranks.invite(invitation, invitation.gate());
            Path file = folder.resolve("rank1").resolve(invitation.file().getFileName());
            Files.setAttribute(file, "unix:uid", STRANGER);
            try (Running second = ranks.rank(1, "Echo")
                    .with("JAVA_TOOL_OPTIONS", "-Duser.name=ada")
                    .start()) {
                second.awaitError("ignores " + file + ", since it belongs to " + STRANGER, 1);
                assertThat(invitation.file()).as("rank 0 still waits").exists();
                Files.setAttribute(file, "unix:uid", own);
                assertThat(first.finish().out()).isEqualTo("[met]\n");
                assertThat(second.finish().err()).containsOnlyOnce("ignores");
            }
        }
    }
}
