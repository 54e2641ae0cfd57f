package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class ExceptionTest {
    static final class Plain {
        int value = 3;
    }

    static final class Unreadable implements Serializable {
        private void readObject(ObjectInputStream in) throws IOException {
            throw new IOException("never");
        }
    }

    @SuppressWarnings("OverrideThrowableToString")
    static final class Failure extends Exception {
        final Object first;
        final Object second;

        Failure(Object first, Object second) {
            super("detail");
            this.first = first;
            this.second = second;
        }

        @Override
        public String getMessage() {
            return "prefix " + super.getMessage();
        }
    }

    @ParameterizedTest
    @EnumSource
    void keepsMessageCauseSuppressedAndTrace(Route route) {
        Failure thrown = new Failure(new Plain(), null);
        thrown.initCause(new InvocationTargetException(new SQLException("reason", "state", 7)));
        thrown.addSuppressed(new URISyntaxException("input", "reason", 2));
        thrown.addSuppressed(new IllegalStateException(thrown));
        Failure copy = route.pass(thrown);
        assertThat(copy).isNotSameAs(thrown);
        assertThat(printed(copy)).isEqualTo(printed(thrown));
        assertThat(copy.getStackTrace()).isEqualTo(thrown.getStackTrace());
        assertThat(((SQLException) copy.getCause().getCause()).getErrorCode()).isEqualTo(7);
        assertThat(copy.getSuppressed()[1].getCause() == copy).isTrue();
        assertThat(((Plain) copy.first).value).isEqualTo(3);
    }

    private static String printed(Throwable thrown) {
        java.io.StringWriter text = new java.io.StringWriter();
        thrown.printStackTrace(new java.io.PrintWriter(text));
        return text.toString();
    }

    @ParameterizedTest
    @EnumSource
    void fieldsThatCannotBeCopiedAreNull(Route route) {
        for (Object bad : List.of(
                Thread.currentThread(),
                List.of(new Plain(), Thread.currentThread()),
                new ArrayList<>(List.of(new Unreadable())))) {
            Failure copy = (Failure) route.pass(new RuntimeException(new Failure(bad, new Plain())))
                    .getCause();
            assertThat(copy.first).isNull();
            assertThat(copy.second).isInstanceOf(Plain.class);
            assertThat(copy).hasMessage("prefix detail");
        }
    }

    @ParameterizedTest
    @EnumSource
    void valueGivenUpInAnExceptionStillFailsElsewhere(Route route) {
        List<Object> bad = new ArrayList<>(List.of(new Unreadable()));
        assertThat(route.failure(new Object[] {new Failure(bad, null), bad})).hasMessageContaining("never");
    }

    @ParameterizedTest
    @EnumSource
    void keepsAHelpfulNullPointerMessage(Route route) {
        String[] texts = new String[1];
        NullPointerException thrown =
                catchThrowableOfType(NullPointerException.class, () -> texts[0] = texts[0].trim());
        NullPointerException copy = route.pass(thrown);
        assertThat(printed(copy)).contains("String.trim()").isEqualTo(printed(thrown));
        assertThat(route.pass(new NullPointerException()).getMessage()).isNull();
    }

    static final class Unwritable extends RuntimeException {
        Unwritable() {
            super("kept");
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            throw new NotSerializableException();
        }
    }

    @ParameterizedTest
    @EnumSource
    void exceptionThatRefusesSerializationStillReports(Route route) {
        Throwable thrown = new Unwritable();
        Throwable copy = route.pass(thrown);
        assertThat(copy).isInstanceOf(ForeignException.class).hasMessage(Unwritable.class.getName() + ": kept");
        assertThat(copy.getStackTrace()).isEqualTo(thrown.getStackTrace());
    }
}
