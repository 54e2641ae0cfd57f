package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jp.spi.JobSettings;
import karmi.settings.KarmiSettings;
import karmi.settings.Setting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class JobSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "-Dkarmi.maxThreads=lots, -Dkarmi.maxThreads needs a whole number",
        "-Djp.migration=1, '-Djp.migration needs true or false, not ''1'''",
        "-Djp.profile, -Djp.profile needs true or false",
        "-Dkarmi.cache.size=much, -Dkarmi.cache.size needs a size",
        "-Dkarmi.maxThread=8, There is no setting -Dkarmi.maxThread. The nearest is -Dkarmi.maxThreads.",
        "-Djavaparty.profile=true, The nearest is -Djp.profile."
    })
    void badValueEndsTheStartWithOneLine(String option, String message) throws Exception {
        Fixtures.job(2, option, "Echo").run().assertOneLine(1, message);
    }

    @Test
    void singleNodeChecksNamesTooAndLeavesJapaneseDomainsAlone() throws Exception {
        Fixtures.job(1, "-Dkarmi.speed=high", "Echo").run().assertOneLine(1, "There is no setting -Dkarmi.speed");
        Fixtures.job(1, "-Djp.speed=high", "Echo").run().assertOneLine(1, "There is no setting -Djp.speed");
        Fixtures.job(1, "-Djp.co.example.speed=high", "Echo").run().assertSuccess();
    }

    @Test
    void manualListsExactlyTheSettings() throws Exception {
        List<String> names = new ArrayList<>();
        for (Class<?> holder : List.of(KarmiSettings.class, JobSettings.class)) {
            Field all = holder.getDeclaredField("ALL");
            all.setAccessible(true);
            for (Field field : holder.getFields()) {
                if (field.get(null) instanceof Setting<?> setting) {
                    assertThat(((List<?>) all.get(null)).contains(setting))
                            .as("%s is checked", setting)
                            .isTrue();
                    names.add(setting.name());
                }
            }
        }
        assertThat(Pattern.compile("(?m)^\\| `([^`]+)` \\|")
                        .matcher(Files.readString(Command.ROOT.resolve("docs/reference/settings.md")))
                        .results()
                        .map(row -> row.group(1)))
                .containsExactlyInAnyOrderElementsOf(names);
    }
}
