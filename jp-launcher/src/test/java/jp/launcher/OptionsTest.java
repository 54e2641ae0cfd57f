package jp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private static JobPlan plan(String line) throws LaunchException {
        return new Options(line.split(" ", -1)).plan();
    }

    @Test
    void optionsEndAtTheMainClass() throws Exception {
        assertThat(plan("-np 2 -Da=b -cp -Jx -J-Xmx1g --verbose -np=4 --verbose -Dc Main -np 9 --help @file"))
                .isEqualTo(new JobPlan(
                        4,
                        List.of("-Da=b", "-Xmx1g", "-Dc"),
                        "-Jx",
                        "Main",
                        List.of("-np", "9", "--help", "@file"),
                        Duration.ofSeconds(60),
                        false,
                        true));
    }

    @ParameterizedTest
    @CsvSource({"250ms, 250", "1.5s, 1500", "7, 7000", "2m, 120000", "1h, 3600000"})
    void readsDurations(String text, long millis) throws Exception {
        assertThat(plan("--start-timeout " + text + " Main").startTimeout()).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -np 0 Main                  | -np needs a number
            -np -3 Main                 | '-3'
            -np 99999999999 Main        | '99999999999'
            -np Main                    | 'Main'
            -np                         | -np
            -np 2                       | main class
            -cp --verbose Main          | --verbose
            -jar                        | -jar
            -n 2 Main                   | Unknown option -n.
            -Xmx1g Main                 | write -J-Xmx1g
            -J Main                     | -J needs
            -D=1 Main                   | -D needs
            --transport shm Main        | 'shm' is not supported
            --hostfile hosts Main       | --hostfile is not supported
            --node-timeout=3s Main      | --node-timeout is not supported
            --start-timeout 0s Main     | '0s'
            --start-timeout 3weeks Main | '3weeks'
            Main.java                   | with jpc first
            """)
    void usageErrorNamesItsCause(String line, String cause) {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> plan(line))
                .withMessageContaining(cause)
                .matches(e -> e.status() == 2);
    }
}
