package audit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Declares the main module again. */
class AuditTest {
    @Test
    void runsOnTheModulePath() {
        assertEquals("5 in ledger on node 0", Main.audit());
    }
}
