import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import jp.lang.Async;
import jp.lang.Resident;

/** Objects go to their callers, however they are called, and no call is lost on the way. */
public class Follows extends Stage {
    static remote class Front {
        private final Cell helper;
        private final Map<String, long[]> totals = new HashMap<>(Map.of("calls", new long[1]));

        Front(Cell helper) {
            this.helper = helper;
        }

        long serve() {
            while (helper.next() % 20 != 0) {}
            return ++totals.get("calls")[0];
        }
    }

    /** Objects of one class are not gathered from several nodes. */
    static remote class OtherCell extends Cell {}

    static remote class Fixture implements Resident {
        void touch() {}

        void collect() {
            System.gc();
        }
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Cell> gone = new WeakReference<>(byAllKindsOfCalls());
        inGroups();
        backToAResident();
        Fixture formerHome = /** @at 1 */ new Fixture();
        await(() -> {
            formerHome.collect();
            System.gc();
            return gone.get() == null;
        });
        System.out.println("collected");
        await(() -> Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().matches("jp-(placer|window-sampler)"))
                        .filter(thread -> thread.getState() == Thread.State.WAITING)
                        .count()
                == 2);
        System.out.println("asleep");
    }

    static Cell byAllKindsOfCalls() throws Exception {
        Cell called = /** @at 1 */ new Cell();
        Cell written = /** @at 1 */ new Cell();
        Cell aggregated = /** @at 2 */ new OtherCell();
        Cell awaited = /** @at 2 */ new OtherCell();
        Fixture fixture = /** @at 1 */ new Fixture();
        Driver driver = drive(0, () -> {
            call(called);
            write(written);
            run(aggregated);
            Async.run(awaited, Cell::next).get();
            fixture.touch();
        });
        awaitOn(0, called, written, aggregated, awaited);
        long steps = driver.finish();
        System.out.println("counts: " + (called.count == steps) + " " + (written.count == steps) + " "
                + (aggregated.count == 2 * steps) + " " + (awaited.count == steps));
        System.out.println("resident: " + nodesOf(fixture));

        driver = drive(2, called::next);
        awaitOn(2, called);
        System.out.println("followed: " + (driver.finish() + steps == called.count));
        return written;
    }

    static void call(Cell cell) {
        cell.next();
    }

    static void write(Cell cell) {
        cell.count++;
    }

    static void run(Cell cell) {
        cell.plus(cell.plus(2) & 0);
    }

    static remote class Dependant {
        void use(Fixture fixture) {
            for (int i = 0; i < 5; i++) {
                touch(fixture);
            }
        }

        private void touch(Fixture fixture) {
            fixture.touch();
        }
    }

    /** Its calls to the resident object are seen only once they are remote. */
    static void backToAResident() throws Exception {
        Fixture fixture = /** @at 1 */ new Fixture();
        Dependant dependant = /** @at 2 */ new Dependant();
        Driver driver = drive(2, () -> dependant.use(fixture));
        awaitOn(1, dependant);
        driver.finish();
    }

    static void inGroups() throws Exception {
        Cell helper = /** @at 1 */ new Cell();
        Front front = /** @at 1 */ new Front(helper);
        Driver driver = drive(2, front::serve);
        awaitOn(2, front, helper);
        System.out.println("group: " + (driver.finish() + 1 == front.serve()));
    }
}
