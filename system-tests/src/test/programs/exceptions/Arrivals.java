// oracle: java
import java.io.*;
import java.util.*;

/** Exceptions arrive as themselves: class, message, fields, causes and suppressed ones. The object stays usable. */
public class Arrivals {
    static class Rich extends Exception {
        final int[] codes;
        final Thrower source;
        Rich(Thrower source, int... codes) { super(null, null, true, false); this.source = source; this.codes = codes; }
        @Override public String getMessage() { return "codes " + Arrays.toString(codes); }
    }

    static remote class Thrower implements AutoCloseable {
        int cleanups;
        String nothing;

        void rich() throws Rich { throw new Rich(this, 1, 2); }
        void cycle() { Error a = new AssertionError("a"); Exception b = new IOException("b", a); a.addSuppressed(b); throw a; }
        @SuppressWarnings("unchecked") <E extends Throwable> void sneak(Throwable t) throws E { throw (E) t; }
        int overflow(int n) { return overflow(n + 1) + 1; }
        long[] huge() { return new long[Integer.MAX_VALUE]; }
        int npe() { return "".isEmpty() ? nothing.length() : 0; }
        int cleanUp() { try { throw new IllegalStateException("lost"); } finally { cleanups++; } }
        Exception returned() { return new FileNotFoundException("a value"); }
        void open() throws IOException { java.nio.file.Files.readString(java.nio.file.Path.of("/no/such/file")); }
        @Override public void close() { throw new IllegalStateException("close"); }
    }

    interface Action { void run() throws Throwable; }

    static Throwable thrownBy(Action action) {
        try {
            action.run();
            return null;
        } catch (Throwable t) {
            return t;
        }
    }

    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            Thrower r = /** @at node */ new Thrower();
            Rich rich = (Rich) thrownBy(r::rich);
            System.out.println(rich + " " + (rich.source == r) + " " + rich.getStackTrace().length);
            Throwable a = thrownBy(r::cycle);
            System.out.println(a + " " + a.getSuppressed()[0] + " " + (a.getSuppressed()[0].getCause() == a));
            System.out.println(thrownBy(() -> r.<RuntimeException>sneak(new Throwable("undeclared"))));
            System.out.println(thrownBy(() -> r.sneak(new InterruptedException("own"))) + " " + Thread.interrupted());
            System.out.println(thrownBy(() -> r.overflow(0)) + " " + thrownBy(r::huge).getClass());
            System.out.println(thrownBy(r::npe).getMessage());
            System.out.println(thrownBy(r::cleanUp) + " " + r.cleanups + " " + r.returned() + " " + thrownBy(r::open));
            Throwable body = thrownBy(() -> { try (r) { r.cleanUp(); } });
            System.out.println(body + " " + Arrays.toString(body.getSuppressed()));
            System.out.println(r.returned().initCause(new Error("late")).getCause());
        }
    }
}
