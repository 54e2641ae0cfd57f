package karmi.serial.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.reflect.Field;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The way that JDK 26 and later take, on whichever JDK runs the tests. */
class FieldWritesTest {
    private static final class Account {
        private final long number;
        private final String owner;

        Account(long number, String owner) {
            this.number = number;
            this.owner = owner;
        }
    }

    @Test
    void setsFinalFieldsOfTheProgramAndOfTheJdk() throws Exception {
        Account account = new Account(1, "Ada");
        FieldWrites.setByHandle(Account.class.getDeclaredField("number"), account, 2);
        FieldWrites.setByHandle(Account.class.getDeclaredField("owner"), account, null);
        assertThat(account.number).isEqualTo(2);
        assertThat(account.owner).isNull();

        Optional<String> closed = Optional.of("before");
        FieldWrites.setByHandle(Optional.class.getDeclaredField("value"), closed, "after");
        assertThat(closed).contains("after");
    }

    @Test
    void refusesAValueOfAnotherTypeAsReflectionDoes() throws Exception {
        Account account = new Account(1, "Ada");
        Field number = Account.class.getDeclaredField("number");
        Field owner = Account.class.getDeclaredField("owner");
        assertThatIllegalArgumentException().isThrownBy(() -> FieldWrites.setByHandle(number, account, null));
        assertThatIllegalArgumentException().isThrownBy(() -> FieldWrites.setByHandle(number, account, 1.5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FieldWrites.setByHandle(owner, account, 7))
                .withMessageContaining("Account.owner to java.lang.Integer");
        assertThat(account.owner).isEqualTo("Ada");
    }
}
