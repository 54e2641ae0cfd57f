import java.io.*;
import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.Callable;
import jp.internal.cluster.Job;
import jp.lang.*;
import karmi.Immutable;

/** Values that would differ if aggregation copied them earlier, more often or elsewhere. Round trips stand in braces. */
@SuppressWarnings("remote")
public class Values {
    static Depot near;
    static Depot far;
    static Depot here;
    static final Gauge GAUGE = new Gauge();

    static void show(String name, Callable<Object> code) {
        long before = Job.current().endpoint().control().requestsSent();
        Object seen;
        try {
            seen = code.call();
        } catch (Exception e) {
            seen = e + " from " + e.getCause() + " in " + e.getStackTrace()[0].getMethodName();
        }
        System.out.println(name + " {" + (Job.current().endpoint().control().requestsSent() - before) + "}: " + seen);
    }

    public static void main(String[] args) {
        near = /** @at 1 */ new Depot();
        far = /** @at 2 */ new Depot();
        here = /** @at 0 */ new Depot();
        show("constant from a result", Values::constant);
        show("own string from a result", () -> ownString("mine"));
        show("element of an earlier result", Values::element);
        show("the same, forwarded", Values::forwardedElement);
        show("unused string stays", () -> near.describe(near.name().trim().substring(near.zero())));
        show("private field", () -> GAUGE.read(near, here));

        show("forwarded result", () -> { near.zero(); Object made = far.make("hooked"); return far.zero() + " " + made; });
        show("forwarded immutable", () -> { near.zero(); return far.make("immutable"); });
        show("forwarded holder", () -> { near.zero(); return far.make("holder"); });
        show("forwarded record", () -> { near.zero(); return far.make("doubling"); });
        show("forwarded argument", () -> { near.zero(); return near.describe(far.make("hooked")); });
        show("forwarded exception", () -> near.zero() + far.raise("exception"));
        show("forwarded cause", () -> near.zero() + far.raise("cause"));
        show("unused forwarded result", () -> { near.zero(); far.make("loud"); return far.zero(); });
        show("uncopyable forwarded result", Values::uncopyable);

        show("exception as a result", () -> { Object made = near.make("exception"); near.zero(); return made; });
        show("record with an array", () -> twice(new Growing(new int[] {0})));
        show("record in a loop", () -> inLoop(new Growing(new int[] {0})));
        show("checking record", () -> quietly(new Checked(List.of("a"), new int[1], 2L)));
        show("class with constants", () -> quietly(Point.ORIGIN));
        show("immutable of plain fields", () -> quietly(new Label("a", Point.Kind.FLAT, new Label[0])));
        show("initializer after the call before it", () -> configured(new Scaled()));
        show("enum", () -> configured(2, Late.A));
        show("enum in a field", () -> configured(3, new Holding(LateField.A)));
        show("enum in an array", () -> configured(4, Arrays.asList(LateElement.values())));
        show("enum in a set", () -> configured(5, EnumSet.of(LateKey.A)));
        show("plain enums", () -> quietly(List.of(Point.Kind.FLAT, EnumSet.of(Point.Kind.FLAT), new EnumMap<>(Point.Kind.class))));
    }

    static Object configured(int scale, Object value) {
        near.configure(scale);
        return near.describe(value);
    }

    static Object constant() {
        String text = String.valueOf(near.isOpen());
        near.zero();
        return text == "true";
    }

    static Object ownString(String mine) {
        String same = mine.substring(near.zero());
        near.zero();
        return same == mine;
    }

    static Object element() {
        near.zero();
        int[][] rows = here.rows();
        int[] row = rows[near.zero()];
        near.zero();
        row[0] = 7;
        return rows[0][0];
    }

    static Object forwardedElement() {
        int[][] rows = near.rows();
        int[] row = rows[far.zero()];
        far.zero();
        row[0] = 7;
        return rows[0][0];
    }

    static Object uncopyable() {
        try {
            near.zero();
            return far.make("thread");
        } catch (RemoteError e) {
            return e.getMessage().contains("cannot be copied");
        }
    }

    static Object twice(Object value) {
        return near.describe(value) + " " + near.describe(value);
    }

    static Object quietly(Object value) {
        return near.ignore(value) + near.ignore(value);
    }

    static Object inLoop(Growing value) {
        Depot depot = near;
        for (int i = 0; i < 2; i++) depot.add(value);
        return depot.sum;
    }

    static Object configured(Scaled value) {
        near.configure(3);
        return near.describe(value);
    }

    static void raiseGauge() throws ReflectiveOperationException {
        for (Field field : Gauge.class.getDeclaredFields()) {
            field.setAccessible(true);
            field.setInt(GAUGE, 5);
        }
    }
}

final class Gauge {
    private int level = 1;

    int read(Depot server, Depot home) {
        server.callBack(home);
        return server.same(level);
    }
}

class Hooked implements Serializable {
    String route = "made";

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        route += ", read on " + DistributedRuntime.getMachineID();
    }

    @Override public String toString() { return route; }
}

@SuppressWarnings("remote")
final class Frozen extends Hooked implements Immutable {}

record Holder(Object value) implements Immutable {}

final class Loud implements Serializable {
    private void readObject(ObjectInputStream in) { System.out.println("read on " + DistributedRuntime.getMachineID()); }
}

final class Refused extends RuntimeException {
    final Object detail = new Hooked();

    @Override public String getMessage() { return String.valueOf(detail); }
}

record Doubling(int value) {
    Doubling { value *= 2; }
}

record Growing(int[] count) {
    Growing { count[0]++; }

    @Override public String toString() { return "built " + count[0]; }
}

record Checked(List<String> names, int[] values, long size) {
    Checked {
        if (Objects.requireNonNull(names).isEmpty() || size < 0) throw new IllegalArgumentException("size " + size);
        names = List.copyOf(names);
        values = values.clone();
    }
}

final class Point {
    static final Point ORIGIN = new Point();
    static final Comparator<Point> BY_X = Comparator.comparingInt(point -> point.x);
    int x;

    enum Kind { FLAT }
}

@SuppressWarnings("remote")
record Label(String text, Point.Kind kind, Label[] parts) implements Immutable {}

@SuppressWarnings("remote")
final class Settings {
    static int scale;
}

@SuppressWarnings("remote")
final class Scaled {
    static final int SCALE = Settings.scale;

    @Override public String toString() { return "scale " + SCALE; }
}

@SuppressWarnings("remote")
enum Late { A; final int scale = Settings.scale; @Override public String toString() { return "scale " + scale; } }

@SuppressWarnings("remote")
enum LateField { A; final int scale = Settings.scale; @Override public String toString() { return "scale " + scale; } }

@SuppressWarnings("remote")
enum LateElement { A; final int scale = Settings.scale; @Override public String toString() { return "scale " + scale; } }

@SuppressWarnings("remote")
enum LateKey { A; final int scale = Settings.scale; @Override public String toString() { return "scale " + scale; } }

@SuppressWarnings("remote")
record Holding(LateField field) {}

@SuppressWarnings("remote")
remote class Depot {
    int sum;

    int zero() { return 0; }
    int same(int value) { return value; }
    boolean isOpen() { return true; }
    String name() { return " depot "; }
    int[][] rows() { return new int[1][1]; }
    String describe(Object value) { return String.valueOf(value); }
    int ignore(Object value) { return 1; }
    void add(Growing value) { sum += value.count()[0]; }
    void configure(int scale) { Settings.scale = scale; }
    int raise(String kind) { throw (RuntimeException) make(kind); }
    void callBack(Depot home) { home.raiseGauge(); }

    void raiseGauge() {
        try {
            Values.raiseGauge();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    Object make(String kind) {
        return switch (kind) {
            case "hooked" -> new Hooked();
            case "immutable" -> new Frozen();
            case "holder" -> new Holder(new Hooked());
            case "doubling" -> new Doubling(1);
            case "loud" -> new Loud();
            case "exception" -> new Refused();
            case "cause" -> new IllegalStateException("outer", new Refused());
            default -> Thread.currentThread();
        };
    }
}
