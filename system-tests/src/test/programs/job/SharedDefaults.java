// oracle: java
import java.io.*;
import java.time.ZoneId;
import java.util.*;
import java.util.function.Consumer;

/** What one node sets for its JVM, the next one sees. */
public class SharedDefaults {
    interface Step { void run() throws Exception; }

    static remote class Place {
        void run(Step step) throws Exception { step.run(); }
    }

    static final class Quoting extends PrintStream {
        Quoting(PrintStream out) { super(out, true); }

        @Override public void println(String line) { super.println("> " + line); }
    }

    static void show(String... keys) {
        System.out.println(Arrays.stream(keys).map(System::getProperty).toList());
    }

    static void properties(Place one, Place two) throws Exception {
        one.run(() -> System.setProperty("a", "1"));
        two.run(() -> System.out.println(System.setProperty("a", "2") + " " + System.getProperties().putIfAbsent("a", "3")));
        one.run(() -> System.getProperties().load(new StringReader("b=4\nc=5\nd=6")));
        show("a", "b", "c", "d");
        System.clearProperty("a");
        two.run(() -> System.getProperties().keySet().removeIf("b"::equals));
        one.run(() -> System.getProperties().merge("c", "0", (old, more) -> old + "" + more));
        two.run(() -> show("a", "b", "c", "d"));

        Properties saved = System.getProperties();
        Properties layer = new Properties(saved);
        System.setProperties(layer);
        layer.setProperty("d", "7");
        one.run(() -> System.setProperty("e", "8"));
        two.run(() -> show("c", "d", "e"));
        System.out.println(layer.getProperty("e"));
        System.setProperties(saved);
        two.run(() -> show("c", "d", "e"));
    }

    static void localeAndZone(Place one, Place two) throws Exception {
        System.setProperty("user.timezone", "Europe/Rome");
        two.run(() -> System.out.println(ZoneId.systemDefault()));
        one.run(() -> {
            Consumer<Locale> setter = Locale::setDefault;
            setter.accept(Locale.FRANCE);
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
        });
        two.run(() -> Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY));
        System.out.printf("%s %s %,.1f %s%n", Locale.getDefault(), Locale.getDefault(Locale.Category.DISPLAY), 1234.5, ZoneId.systemDefault());
        TimeZone.setDefault(new SimpleTimeZone(60_000, "Mine"));
        one.run(() -> System.out.println(TimeZone.getDefault().getRawOffset()));
    }

    static void streams(Place one, Place two) throws Exception {
        PrintStream out = System.out;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setOut(new PrintStream(captured, true, "UTF-16BE"));
        one.run(() -> System.out.append('\u00e9').printf("%d", 1).print(new char[] {'x'}));
        System.setOut(out);
        two.run(() -> System.out.println("restored"));
        System.out.println(captured.toString("UTF-16BE").equals("\u00e91x"));

        one.run(() -> System.setOut(new Quoting(System.out)));
        two.run(() -> {
            PrintStream quoting = System.out;
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
            one.run(() -> System.out.println("dropped"));
            System.setOut(quoting);
            System.setErr(quoting);
        });
        System.err.println("quoted");
        System.setOut(out);

        one.run(() -> System.setIn(new ByteArrayInputStream("ab 12".getBytes())));
        System.out.println((char) System.in.read());
        two.run(() -> System.out.println(new Scanner(System.in).nextLine() + " " + System.in.read()));
    }

    public static void main(String[] args) throws Exception {
        Place one = /** @at 1 */ new Place();
        Place two = /** @at 2 */ new Place();
        properties(one, two);
        localeAndZone(one, two);
        streams(one, two);
    }
}
