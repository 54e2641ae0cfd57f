import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** What the programs of this folder assert with. A failure ends the job, and names the scene. */
final class Checks {
    interface Code {
        void run() throws Exception;
    }

    static void scene(String name, Code code) {
        try {
            code.run();
            System.out.println(name);
        } catch (Throwable e) {
            new AssertionError(name, e).printStackTrace();
            System.exit(1);
        }
    }

    static void same(Object expected, Object actual) {
        holds(Objects.equals(expected, actual), "expected " + expected + ", but got " + actual);
    }

    static void holds(boolean condition, Object message) {
        if (!condition) throw new AssertionError(String.valueOf(message));
    }

    static <T extends Throwable> T fails(Class<T> type, Code code) {
        try {
            code.run();
        } catch (Throwable e) {
            if (type.isInstance(e)) return type.cast(e);
            throw new AssertionError("expected " + type, e);
        }
        throw new AssertionError("expected " + type);
    }

    static void says(Throwable thrown, String... parts) {
        for (String part : parts) holds(thrown.toString().contains(part), "no \"" + part + "\" in " + thrown);
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60); !condition.getAsBoolean(); Thread.sleep(2)) {
            holds(end - System.nanoTime() > 0, "the condition has not come true");
        }
    }

    static void spin(long micros) {
        for (long end = System.nanoTime() + micros * 1000; end - System.nanoTime() > 0; ) Thread.onSpinWait();
    }
}
