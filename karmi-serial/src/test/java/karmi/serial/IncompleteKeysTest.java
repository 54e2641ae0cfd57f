package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A collection whose keys cannot be compared as they were arrives whole, or not at all. */
@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class IncompleteKeysTest {
    static final class Item {
        final transient int rank;
        final int number;

        Item(int rank) {
            this.rank = rank;
            this.number = rank;
        }
    }

    static final class ByRank implements Comparator<Item> {
        @Override
        public int compare(Item left, Item right) {
            return Integer.compare(left.rank, right.rank);
        }
    }

    @ParameterizedTest
    @EnumSource
    void comparatorReadsStateThatStaysBehind(Route route) {
        TreeMap<Item, Integer> map = new TreeMap<>(new ByRank());
        List.of(2, 0, 1).forEach(rank -> map.put(new Item(rank), rank));
        assertThat(route.pass(map).values()).containsExactly(0, 1, 2);
        assertThat(route.pass(new TreeSet<>(map.navigableKeySet())).stream().map(item -> item.number))
                .containsExactly(0, 1, 2);
        Map<Item, Integer> skipList = new ConcurrentSkipListMap<>(map);
        assertThat(route.failure(skipList)).hasMessageContaining("compare as equal");
    }

    static final class ByIdentity implements Comparator<Item> {
        @Override
        public int compare(Item left, Item right) {
            int order = Integer.compare(System.identityHashCode(left), System.identityHashCode(right));
            return order != 0 ? order : Integer.compare(left.number, right.number);
        }
    }

    @ParameterizedTest
    @EnumSource
    void treeIsSortedAnewIfTheCopiesHaveAnotherOrder(Route route) {
        TreeMap<Item, Integer> map = new TreeMap<>(new ByIdentity());
        for (int i = 0; i < 50; i++) {
            map.put(new Item(i), i);
        }
        TreeMap<Item, Integer> copy = route.pass(map);
        assertThat(copy.keySet().stream().filter(item -> copy.get(item) == item.number))
                .hasSize(50);
        TreeSet<Item> set = route.pass(new TreeSet<>(map.navigableKeySet()));
        assertThat(set.stream().filter(set::contains)).hasSize(50);
    }

    static class Person implements Serializable, Comparable<Person> {
        Collection<Person> friends;
        String name;

        @Override
        public int compareTo(Person other) {
            return name.compareTo(other.name);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Person person && name.equals(person.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    static final class Counter implements Serializable, Comparable<Counter> {
        Collection<Object> friends;
        String name;
        transient int count;

        @Override
        public int compareTo(Counter other) {
            return name.compareTo(other.name);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Counter counter && name.equals(counter.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            count = friends.size();
        }
    }

    private static Counter counter(String name, Collection<Object> friends) {
        Counter counter = new Counter();
        counter.name = name;
        counter.friends = friends;
        return counter;
    }

    @ParameterizedTest
    @EnumSource
    void hookInACycleSeesItsCollectionFull(Route route) {
        List<Supplier<Collection<Object>>> kinds = List.of(TreeSet::new, HashSet::new, PriorityQueue::new);
        for (Supplier<Collection<Object>> kind : kinds) {
            Counter a = counter("a", kind.get());
            Counter b = counter("b", kind.get());
            a.friends.add(b);
            Collections.addAll(b.friends, a, counter("c", kind.get()));
            Counter copy = route.pass(a);
            assertThat(copy.count).isEqualTo(1);
            assertThat(((Counter) copy.friends.iterator().next()).count).isEqualTo(2);
        }
    }

    static final class Owner {
        Counter counter;
        List<String> names = List.of("a");

        @Override
        public boolean equals(Object other) {
            return other instanceof Owner owner && names.equals(owner.names);
        }

        @Override
        public int hashCode() {
            return names.get(0).hashCode();
        }
    }

    @ParameterizedTest
    @EnumSource
    void hookNeverGetsASetThatCouldNotBeFilled(Route route) {
        Owner owner = new Owner();
        owner.counter = counter("c", new HashSet<>(List.of(owner)));
        assertThat(route.failure(owner)).hasMessageContaining("keys are not complete yet");
    }

    @ParameterizedTest
    @EnumSource
    void blockingQueueInACycle(Route route) {
        List<Person> people = List.of(new Person(), new Person(), new Person());
        for (int i = 0; i < people.size(); i++) {
            people.get(i).name = "p" + i;
            people.get(i).friends = new PriorityBlockingQueue<>(1, Comparator.<Person>reverseOrder());
        }
        people.get(0).friends.add(people.get(1));
        Collections.addAll(people.get(1).friends, people.get(0), people.get(2));
        Queue<Person> inner =
                (Queue<Person>) route.pass(people.get(0)).friends.iterator().next().friends;
        assertThat(inner).isInstanceOf(PriorityBlockingQueue.class).hasSize(2);
        assertThat(List.of(inner.remove().name, inner.remove().name)).containsExactly("p2", "p0");
    }

    static final class Inbox extends PriorityBlockingQueue<Person> {}

    @ParameterizedTest
    @EnumSource
    void subclassOfBlockingQueueInACycleIsRefused(Route route) {
        Person owner = new Person();
        Person other = new Person();
        owner.name = "a";
        other.name = "b";
        owner.friends = new Inbox();
        Collections.addAll(owner.friends, other, owner);
        assertThat(route.failure(owner)).hasMessageContaining("keys are not complete yet");
    }
}
