package karmi.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingNamesTest {
    private static final List<Setting<?>> KNOWN =
            List.of(Setting.flag("xx.profile"), Setting.count("xx.async.maxThreads"));

    @ParameterizedTest
    @CsvSource({
        "xx.profile, true,",
        "xx.co.example.port, true,",
        "xx.co.example.port, false, lists them all",
        "xx.port, true, lists them all",
        "xx.async.port, true, lists them all",
        "xx.porfile, true, The nearest is -Dxx.profile",
        "xx.asynch.MAXTHREAD, true, The nearest is -Dxx.async.maxThreads",
        "yy.profile, false, The nearest is -Dxx.profile"
    })
    void unknownNamesAreRefusedUnlessAnotherOwnsThem(String name, boolean isDomain, String advice) {
        System.setProperty(name, "1");
        Throwable refusal = catchThrowable(() -> SettingNames.check(name.substring(0, 3), isDomain, KNOWN));
        System.clearProperty(name);

        if (advice == null) {
            assertThat(refusal).isNull();
        } else {
            assertThat(refusal)
                    .hasMessageStartingWith("There is no setting -D" + name)
                    .hasMessageEndingWith(advice);
        }
    }
}
