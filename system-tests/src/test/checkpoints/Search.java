import java.nio.file.Path;
import java.util.*;
import java.util.random.*;
import jp.lang.*;

/**
 * Saves after three of its six steps, and prints what depends on orders and generators. It saved the checkpoints in search-jdk-17 and
 * search-jdk-25, so its classes may only gain fields.
 */
@SuppressWarnings("remote")
public class Search {
    record Item(int cost, int id) {}

    static final Comparator<Item> DEAREST = Comparator.comparingInt(Item::cost).reversed();
    static final Comparator<Item> BY_ID = (one, other) -> one.id() - other.id();

    static remote class Frontier {
        static final Comparator<Item> CHEAPEST = Comparator.nullsLast(Comparator.comparingInt(Item::cost).reversed()).reversed();

        final Queue<Item> open = new PriorityQueue<>(CHEAPEST);

        int exchange(Item item) {
            open.add(item);
            open.add(new Item(item.cost() + 1, -item.id()));
            return open.remove().id();
        }
    }

    static class State {
        int step;
        final RandomGenerator random = RandomGeneratorFactory.of("L64X128MixRandom").create(1L);
        final Queue<Item> open = new PriorityQueue<>(DEAREST);
        final Set<Item> newest = new TreeSet<>(BY_ID.reversed());
        final SortedSet<Item> wrapped = Collections.synchronizedSortedSet(new TreeSet<>(DEAREST));
        final Map<Integer, Integer> seen = new Hashtable<>();
        final List<Map.Entry<Integer, Integer>> path = new ArrayList<>();
        final Frontier frontier = /** @at 1 */ new Frontier();

        void advance() {
            for (int i = 0; i < 9; i++) {
                Item item = new Item(random.nextInt(1000), 9 * step + i);
                open.add(item);
                if (step < 3) seen.put(item.cost(), item.id());
            }
            Item best = open.remove();
            newest.add(best);
            wrapped.add(best);
            path.add(Map.entry(best.id(), frontier.exchange(best)));
            step++;
        }
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        State state = Checkpoint.restore(folder, State.class).orElseGet(State::new);
        System.out.println("from " + state.step);
        while (state.step < 6) {
            state.advance();
            if (state.step == 3) Checkpoint.save(folder, state);
        }
        List.of(state.newest, state.wrapped, state.seen, state.path, state.random.nextLong()).forEach(System.out::println);
    }
}
