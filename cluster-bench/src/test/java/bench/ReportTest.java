package bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void samplesGiveTheirMedianAndRange() {
        Samples samples = new Samples();
        List.of(9000.0, 1234.0, 2000.0).forEach(samples::add);
        assertThat(samples.format(1000)).isEqualTo("2 (1.23-9)");
        samples.add(3000);
        assertThat(samples.median()).isEqualTo(2500);
    }

    @Test
    void tableIsPaddedMarkdown() {
        Table table = new Table("Title", List.of("a", "long"));
        table.add(List.of("wide", "b"));
        assertThat(table).hasToString("Title\n\n| a    | long |\n|------|------|\n| wide | b    |\n");
    }

    @Test
    void optionsSelectRowsAndNameMistakes() {
        Options options = Options.parse(List.of("--only", "TCP.*ping", "--rounds", "2"));
        assertThat(options.rounds()).isEqualTo(2);
        assertThat(options.selects("tcp void ping()")).isTrue();
        assertThat(options.selects("local void foo()")).isFalse();
        assertThatThrownBy(() -> Options.parse(List.of("--rounds", "0"))).hasMessageContaining("not 0");
        assertThatThrownBy(() -> Options.parse(List.of("--only"))).hasMessageContaining("needs a value");
        assertThatThrownBy(() -> Options.parse(List.of("--only", "("))).hasMessageContaining("regular expression");
        assertThatThrownBy(() -> Options.parse(List.of("cals"))).hasMessageContaining("unknown argument cals");
    }
}
