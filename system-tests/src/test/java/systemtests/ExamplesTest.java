package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExamplesTest {
    @Test
    void heatEqualsItsSequentialAnswer() throws Exception {
        Result result =
                Examples.onNodes(3, "Heat", "--size", 20, "--steps", 100).run();
        assertThat(result.assertSuccess().out()).contains("20 x 20 cells").endsWith(Examples.CHECKED);
    }
}
