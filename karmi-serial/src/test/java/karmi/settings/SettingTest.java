package karmi.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {
    private static final Map<String, Setting<?>> KINDS = Map.of(
            "flag", Setting.flag("a.b"),
            "count", Setting.count("a.b"),
            "size", Setting.size("a.b", 1),
            "probability", Setting.probability("a.b"),
            "choice", Setting.choice("a.b", "on", "off"),
            "text", Setting.text("a.b", "a folder"));

    @ParameterizedTest
    @CsvSource({
        "flag, ' False', false",
        "flag, TRUE, true",
        "count, '007 ', 7",
        "size, 65536, 65536",
        "size, 4G, 4294967296",
        "probability, .25, 0.25",
        "choice, Off, off",
        "text, 'My Folder ', 'My Folder '"
    })
    void goodValueIsRead(String kind, String text, String value) {
        assertThat(KINDS.get(kind).parse(text)).hasToString(value);
    }

    @ParameterizedTest
    @CsvSource({
        "flag, 1, true or false",
        "flag, '', true or false",
        "count, 0, a whole number above zero",
        "count, 1e3, a whole number above zero",
        "count, 1000000000000, a whole number above zero",
        "size, 0, a size",
        "size, k, a size",
        "size, 99999999999g, a size",
        "probability, 1.5, a number from 0 to 1",
        "probability, NaN, a number from 0 to 1",
        "choice, auto, 'one of on, off'",
        "text, ' ', a folder"
    })
    void badValueIsNamed(String kind, String text, String needed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> KINDS.get(kind).parse(text))
                .withMessageStartingWith("-Da.b needs " + needed)
                .withMessageEndingWith(", not '" + text + "'");
    }
}
