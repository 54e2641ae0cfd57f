// oracle: java
import java.util.*;
import jp.lang.*;

/** Values whose arrival runs the program's code, which here makes calls and uses shared data itself. */
public class ImmutableValues {
    @Shared
    static class Options {
        static final List<String> NAMES = List.of("a", Long.toString(System.nanoTime()));
        static final Map<Color, Set<Integer>> GROUPS = Map.of(Color.RED, Set.of(1));
        static final int[] CELLS = {5};
        static Counter counter;
    }

    enum Color { RED }

    static remote class Counter {
        int touch(int[] cells) { return cells[0]; }
    }

    /** Only makes the bad order likely. */
    static int pause(int millis) {
        java.util.concurrent.locks.LockSupport.parkNanos(millis * 1_000_000L);
        return 0;
    }

    static final class Tag implements karmi.Immutable {
        static final int FIRST = pause(200) + Options.CELLS[0] + Options.counter.touch(Options.CELLS);

        final List<String> words;
        final Counter counter;

        Tag(List<String> words, Counter counter) {
            this.words = words;
            this.counter = counter;
        }
    }

    static remote class Reader {
        String read(Object[] things) { return things[0] instanceof Tag tag ? Tag.FIRST + " " + tag.words + " " + (tag.counter == Options.counter) : "" + things[0]; }

        /** One thread fetches a Tag while another, which needs a fetch too, initializes its class. */
        String readDuringInitializer(Object[] things) throws InterruptedException {
            Thread other = new Thread(() -> new Tag(List.of(), Options.counter));
            pause(Options.CELLS.length);
            other.start();
            pause(100);
            String seen = read(things);
            other.join();
            return seen;
        }

        boolean has(List<String> names) { return Options.NAMES.equals(names); }
        String groups() { return Options.GROUPS.toString(); }
    }

    public static void main(String[] args) throws InterruptedException {
        Options.counter = /** @at 0 */ new Counter();
        Reader early = /** @at 1 */ new Reader(), late = /** @at 2 */ new Reader();
        @Shared Object[] things = {List.of(1, 2)};
        System.out.println(early.read(things));
        things[0] = new Tag(List.of("x"), Options.counter);
        System.out.println(late.readDuringInitializer(things));
        System.out.println(early.read(things));
        System.out.println(late.has(new ArrayList<>(Options.NAMES)) + " " + late.groups());
    }
}
