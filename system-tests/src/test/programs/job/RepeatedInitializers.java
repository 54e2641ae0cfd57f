// oracle: java
import java.io.*;
import java.text.NumberFormat;
import java.util.*;

/** Each node runs a plain class's initializer, but what that sets for the JVM counts once. */
@SuppressWarnings("remote")
public class RepeatedInitializers {
    static remote class Place {
        void run(Runnable step) { step.run(); }
    }

    static class Options {
        static final String HALF;

        static {
            System.setProperty("mode", "slow");
            Locale.setDefault(Locale.US);
            HALF = NumberFormat.getInstance().format(0.5) + " " + System.getProperty("mode");
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
            System.setOut(new PrintStream(System.out, true) {
                @Override public void println(String line) { super.println("> " + line); }
            });
        }
    }

    /** Sets a property only while it starts another class. */
    static class Wrapper {
        static final String SEEN;

        static {
            System.setProperty("quiet", "yes");
            SEEN = Wrapped.SEEN + " " + System.getProperty("quiet");
            System.clearProperty("quiet");
        }
    }

    static class Wrapped {
        static final String SEEN = System.getProperty("quiet");

        static {
            Properties layer = new Properties(System.getProperties());
            layer.setProperty("level", "1");
            System.setProperties(layer);
        }
    }

    static class Failing {
        static final int NUMBER;

        static {
            System.setProperty("mode", "broken");
            NUMBER = Integer.parseInt("none");
        }
    }

    static void useAll() {
        try {
            System.out.println(Failing.NUMBER);
        } catch (LinkageError e) {
            System.out.println(Options.HALF + " " + Wrapper.SEEN);
        }
    }

    static void show() {
        System.out.println(String.format("%.1f %s %s %s %s", 0.5, TimeZone.getDefault().getID(),
                System.getProperty("mode"), System.getProperty("quiet"), System.getProperty("level")));
    }

    public static void main(String[] args) {
        Place one = /** @at 1 */ new Place();
        Place two = /** @at 2 */ new Place();
        one.run(() -> useAll());
        show();
        System.setProperty("mode", "fast");
        System.setProperty("level", "2");
        Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY);
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
        useAll();
        show();
        two.run(() -> useAll());
        two.run(() -> show());
        one.run(() -> show());
    }
}
