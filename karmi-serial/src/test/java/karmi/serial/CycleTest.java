package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cycles through what cannot be made empty and filled later: hashed keys, records and replaced values. */
@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class CycleTest {
    /** Its hash needs a field that comes after the collection which holds it. */
    static class Town implements Serializable, Comparable<Town> {
        Collection<Town> roads;
        final String title;

        Town(String title) {
            this.title = title;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Town town && Objects.equals(town.title, title);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(title);
        }

        @Override
        public int compareTo(Town other) {
            return title.compareTo(other.title);
        }
    }

    /** Its hook makes the collections fill while other towns are still without a title. */
    static final class HookedTown extends Town {
        int zone;

        HookedTown(String title) {
            super(title);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
        }

        private Object readResolve() {
            return this;
        }
    }

    static final class Roads extends HashSet<Town> {
        Roads(List<Town> towns) {
            super(towns);
        }
    }

    @ParameterizedTest
    @EnumSource
    void keysOfEachOthersSetsArriveSearchable(Route route) {
        List<Function<List<Town>, Collection<Town>>> mutable =
                List.of(HashSet::new, LinkedHashSet::new, TreeSet::new, Roads::new, towns -> {
                    Set<Town> keys = ConcurrentHashMap.newKeySet();
                    keys.addAll(towns);
                    return Collections.unmodifiableSet(keys);
                });
        for (Function<List<Town>, Collection<Town>> kind : mutable) {
            checkRing(route, Town::new, kind);
            checkRing(route, HookedTown::new, kind);
        }
        checkRing(route, Town::new, Set::copyOf);
    }

    private static void checkRing(
            Route route, Function<String, Town> maker, Function<List<Town>, Collection<Town>> kind) {
        int size = 20;
        List<Town> towns =
                IntStream.range(0, size).mapToObj(i -> maker.apply("t" + i)).toList();
        for (int i = 0; i < size; i++) {
            towns.get(i).roads = kind.apply(
                    List.of(towns.get((i + 1) % size), towns.get((i + 2) % size), towns.get((i + size - 1) % size)));
        }
        List<Town> copy = route.pass(towns);
        for (int i = 0; i < size; i++) {
            Collection<Town> roads = copy.get(i).roads;
            assertThat(roads.size()).isEqualTo(3);
            assertThat(roads.containsAll(towns.get(i).roads)).isTrue();
        }
    }

    static final class Holder implements Serializable {
        Object content;
    }

    record Wrap(Object content) implements Serializable {}

    @ParameterizedTest
    @EnumSource
    void recordInACycleThroughAMutableObject(Route route) {
        Holder holder = new Holder();
        holder.content = new Wrap(holder);
        Wrap viaField = (Wrap) route.pass(holder.content);
        assertThat(((Holder) viaField.content()).content == viaField).isTrue();

        List<Object> list = new ArrayList<>();
        list.add(new Wrap(list));
        Wrap viaList = (Wrap) route.pass(list.get(0));
        assertThat(((List<?>) viaList.content()).get(0) == viaList).isTrue();

        Object[] array = new Object[1];
        array[0] = new Wrap(array);
        Wrap viaArray = (Wrap) route.pass(array[0]);
        assertThat(((Object[]) viaArray.content())[0] == viaArray).isTrue();

        Wrap outer = new Wrap(holder);
        holder.content = Collections.singletonList(outer);
        Wrap viaJdk = route.pass(outer);
        assertThat(((List<?>) ((Holder) viaJdk.content()).content).get(0) == viaJdk)
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void closureThatCapturesAClosureInACycle(Route route) {
        Holder holder = new Holder();
        TestPolicy.Closure outer = new TestPolicy.Closure(holder);
        holder.content = new TestPolicy.Closure(outer);
        TestPolicy.Closure copy = route.pass(outer);
        assertThat(((TestPolicy.Closure) ((Holder) copy.captured).content).captured)
                .isSameAs(copy);
    }

    static final class Ranking implements Comparator<String> {
        final Set<String> names = new TreeSet<>(this);
        final Map<String, Integer> scores = new HashMap<>(Map.of("a", 2, "b", 1));

        @Override
        public int compare(String left, String right) {
            return scores.get(left) - scores.get(right);
        }
    }

    @ParameterizedTest
    @EnumSource
    void comparatorThatHoldsItsOwnSet(Route route) {
        Ranking ranking = new Ranking();
        ranking.names.addAll(List.of("a", "b"));
        assertThat(route.pass(ranking).names).containsExactly("b", "a");
        TreeSet<String> names = (TreeSet<String>) route.pass(ranking.names);
        assertThat(names).containsExactly("b", "a");
        assertThat(((Ranking) names.comparator()).names).isSameAs(names);
    }

    record Frozen(Set<Town> towns, int size) {
        Frozen {
            size = towns.size();
        }
    }

    @ParameterizedTest
    @EnumSource
    void constructorSeesASetThatWasMetBefore(Route route) {
        Set<Town> towns = new HashSet<>(Set.of(new Town("a")));
        Object[] copy = route.pass(new Object[] {towns, new Frozen(towns, 1)});
        assertThat(((Frozen) copy[1]).size()).isEqualTo(1);
    }

    @Test
    void remoteKeysAreHashedOnlyOnceTheMessageHasEnded() {
        TestPolicy.Remote key = new TestPolicy.Remote();
        Link link = new Link();
        link.send(new HashSet<>(List.of(key)));
        key.hashes = 0;
        link.decoder.begin(link.source());
        Set<?> copy = (Set<?>) link.decoder.readObject();
        Runnable rest = link.decoder.end();
        assertThat(link.pass(List.of("the decoder is free"))).hasSize(1);
        assertThat(key.hashes).isZero();
        rest.run();
        assertThat(copy.contains(key)).isTrue();
    }
}
