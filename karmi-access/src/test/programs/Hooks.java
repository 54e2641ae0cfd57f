import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What callers get when a serialization hook fails, or an exception cannot be sent. */
final class Hooks {
    private Hooks() {}

    private static final class Failing implements Serializable {
        private final String when;

        Failing(String when) {
            this.when = when;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            fail("write");
            out.defaultWriteObject();
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            fail("read");
        }

        private void fail(String now) throws IOException {
            if (when.equals(now + " unchecked")) {
                throw new IllegalStateException("our hook");
            } else if (when.equals(now + " error")) {
                throw new AssertionError("our hook");
            } else if (when.equals(now + " checked")) {
                throw new IOException("our hook");
            }
        }
    }

    private static final class Laden extends RuntimeException {
        final Object load = new Values.NotSerializable();
    }

    static void run(Service service) {
        for (String step : List.of("write", "read")) {
            for (String kind : List.of(" unchecked", " error", " checked")) {
                String when = step + kind;
                Report.value("argument fails to " + when, () -> service.echo(new Failing(when)));
                // The JDK may leave a part of that argument in the connection, which then fails one more call.
                typeThrownBy(service, () -> null);
                Report.value("result fails to " + when, () -> typeThrownBy(service, () -> new Failing(when)));
            }
        }
        Report.value("result is given up", () -> List.of(
                causesThrownBy(service, () -> new Values.NotSerializable()),
                causesThrownBy(service, () -> new Failing("write checked"))));
        Report.value("unserializable exception", () -> typeThrownBy(service, () -> {
            throw new Laden();
        }));
        Report.value("unserializable cause", () -> typeThrownBy(service, () -> {
            throw new IllegalStateException(new Laden());
        }));
    }

    private static Object causesThrownBy(Service service, Service.Task task) {
        try {
            return service.run(task);
        } catch (Exception e) {
            return Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .map(cause -> cause.getClass().getSimpleName())
                    .toList();
        }
    }

    /** Without the causes, where the JDK has what it found in a stream that its server gave up. */
    private static Object typeThrownBy(Service service, Service.Task task) {
        try {
            return service.run(task);
        } catch (Exception | Error e) {
            return e.getClass().getName();
        }
    }
}
