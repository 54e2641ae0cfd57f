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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    static final class Counted implements Serializable {
        int writes;

        private void writeObject(ObjectOutputStream out) throws IOException {
            writes++;
            out.defaultWriteObject();
        }
    }

    @ParameterizedTest
    @EnumSource
    void hookOfAFieldRunsOnce(Route route) {
        Counted counted = new Counted();
        Failure copy = route.pass(new Failure(counted, new Failure(List.of(counted), null)));
        assertThat(counted.writes).isEqualTo(1);
        assertThat(((Counted) copy.first).writes).isEqualTo(1);
    }

    private static Object[] chain(int length, Object end) {
        Object[] head = {end};
        for (int i = 1; i < length; i++) {
            head = new Object[] {head};
        }
        return head;
    }

    @ParameterizedTest
    @EnumSource
    void fieldThatSharesWithALostOneArrives(Route route) {
        for (Object bad : List.of(Thread.currentThread(), new Unreadable())) {
            Object[] shared = {new long[50_000], new HashSet<>(List.of(new Plain())), chain(500, new Plain()), null};
            shared[3] = shared;
            Object[] copy =
                    route.pass(new Object[] {new Failure(List.<Object>of(shared, chain(500, bad)), shared), shared});
            Failure thrown = (Failure) copy[0];
            Object[] arrived = (Object[]) thrown.second;
            assertThat(thrown.first).isNull();
            assertThat(arrived == copy[1] && arrived == arrived[3]).isTrue();
            assertThat((long[]) arrived[0]).hasSize(50_000);
            assertThat((Set<?>) arrived[1]).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void fieldThatLeadsBackToALostOneIsNull(Route route) {
        for (Object bad : List.of(Thread.currentThread(), new Unreadable())) {
            Object[] lost = {null, bad};
            Object[] inner = chain(500, lost);
            lost[0] = inner;
            Failure copy = route.pass(new Failure(lost, inner));
            assertThat(copy.first == null && copy.second == null).isTrue();
        }
    }

    static class Coded extends RuntimeException {
        int code = 7;
        Object detail = new Plain();

        Coded() {
            super("kept", new IOException("cause"));
        }

        @Override
        public String getMessage() {
            return "prefix " + super.getMessage();
        }
    }

    static final class Unwritable extends Coded {
        private void writeObject(ObjectOutputStream out) throws IOException {
            throw new NotSerializableException();
        }
    }

    static final class Unreplaceable extends Coded {
        private Object writeReplace() {
            throw new IllegalStateException();
        }
    }

    static final class Rejected extends Coded {
        private void readObject(ObjectInputStream in) throws IOException {
            throw new IOException("never");
        }
    }

    static final class Unresolved extends Coded {
        private Object readResolve() {
            throw new IllegalStateException();
        }
    }

    @ParameterizedTest
    @EnumSource
    void exceptionWhoseHookFailsArrivesAsItselfAndSaysSo(Route route) {
        for (Coded thrown : List.of(new Unwritable(), new Unreplaceable(), new Rejected(), new Unresolved())) {
            Coded copy = route.pass(thrown);
            assertThat(copy).isExactlyInstanceOf(thrown.getClass()).hasMessage("prefix kept");
            assertThat(copy.getCause()).hasMessage("cause");
            assertThat(copy.getStackTrace()).isEqualTo(thrown.getStackTrace());
            assertThat(copy.code).isEqualTo(7);
            assertThat(copy.detail).isInstanceOf(Plain.class);
            assertThat(copy.getSuppressed()[0])
                    .hasMessageContaining(thrown.getClass().getName() + " failed");
        }
    }
}
