package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Objects that go through JDK serialization one at a time are still part of the one graph. */
@SuppressWarnings({"UnusedMethod", "DoNotCallSuggester", "ReferenceEquality"}) // Hooks and identity are what is tested.
class JdkSerializedTest {
    static final class Lru extends LinkedHashMap<Object, Object> {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
            return size() > 10;
        }
    }

    @ParameterizedTest
    @EnumSource
    void replacedChildrenKeepTheirIdentity(Route route) {
        Set<TimeUnit> set = EnumSet.of(TimeUnit.DAYS);
        Lru lru = new Lru();
        lru.put(1, set);
        lru.put(2, set);
        Object[] copy = route.pass(new Object[] {
            lru,
            set,
            new AbstractMap.SimpleImmutableEntry<>(1, set),
            Collections.nCopies(1_000_000, set),
            new AtomicReference<>(set)
        });
        assertThat(copy[1]).isEqualTo(set).isNotSameAs(set);
        assertThat(((Lru) copy[0]).get(1)).isSameAs(copy[1]);
        assertThat(((Lru) copy[0]).get(2)).isSameAs(copy[1]);
        assertThat(((Map.Entry<?, ?>) copy[2]).getValue()).isSameAs(copy[1]);
        assertThat(((List<?>) copy[3]).get(999_999)).isSameAs(copy[1]);
        assertThat(((AtomicReference<?>) copy[4]).get()).isSameAs(copy[1]);
    }

    static final class Bag extends AbstractCollection<Object> implements Serializable {
        final List<Object> items = new ArrayList<>();

        @Override
        public boolean add(Object item) {
            return items.add(item);
        }

        @Override
        public Iterator<Object> iterator() {
            return items.iterator();
        }

        @Override
        public int size() {
            return items.size();
        }

        private Object writeReplace() {
            return new BagForm(items);
        }
    }

    record BagForm(List<Object> items) implements Serializable {
        private Object readResolve() {
            Bag bag = new Bag();
            bag.addAll(items);
            return bag;
        }
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("unchecked")
    void wrappersStayViewsOfAReplacedCollection(Route route) {
        for (int place = 0; place < 3; place++) {
            List<Collection<?>> graph = new ArrayList<>();
            for (Collection<?> inner :
                    List.of(EnumSet.noneOf(TimeUnit.class), new Bag(), EnumSet.noneOf(TimeUnit.class))) {
                graph.add(Collections.unmodifiableCollection(inner));
                graph.add(Collections.synchronizedCollection(inner));
                graph.add(graph.size() - 2 + place, inner);
            }
            List<Collection<?>> copy = route.pass(graph);
            for (int i = 0; i < copy.size(); i += 3) {
                assertThat(copy.get(i)).isEmpty();
                ((Collection<Object>) copy.get(i + place)).add(TimeUnit.DAYS);
                assertThat(copy.subList(i, i + 3)).extracting(Collection::size).containsOnly(1);
            }
        }
    }

    static final class Key {
        Object peers;
        String title;

        @Override
        public int hashCode() {
            return Objects.hashCode(title);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && Objects.equals(key.title, title);
        }
    }

    static class Counting extends HashSet<Object> {
        int added;

        @Override
        public boolean add(Object element) {
            added++;
            return super.add(element);
        }
    }

    static final class HookedSet extends Counting {
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
        }
    }

    /** Keys that each hold all the others. */
    @SuppressWarnings("unchecked")
    private static Key[] clique(int size, Class<?> container) throws ReflectiveOperationException {
        Key[] keys = new Key[size];
        for (int i = 0; i < size; i++) {
            keys[i] = new Key();
            keys[i].title = "key " + i;
            keys[i].peers = container.getDeclaredConstructor().newInstance();
        }
        for (Key key : keys) {
            for (Key peer : keys) {
                if (peer != key && key.peers instanceof Map<?, ?> map) {
                    ((Map<Object, Object>) map).put(peer, peer.title);
                } else if (peer != key) {
                    ((Collection<Object>) key.peers).add(peer);
                }
            }
        }
        return keys;
    }

    @ParameterizedTest
    @EnumSource
    void keysInCyclesArriveSearchable(Route route) throws ReflectiveOperationException {
        for (Class<?> container : List.of(Counting.class, Lru.class, Properties.class, CopyOnWriteArraySet.class)) {
            for (int size : new int[] {2, 5}) {
                Key[] copy = route.pass(clique(size, container));
                for (Key key : copy) {
                    Set<?> peers = key.peers instanceof Map<?, ?> map ? map.keySet() : (Set<?>) key.peers;
                    assertThat(key.peers.getClass()).isEqualTo(container);
                    assertThat(peers.size()).isEqualTo(size - 1);
                    for (Key peer : copy) {
                        assertThat(peers.contains(peer)).isEqualTo(peer != key);
                        if (peer != key && key.peers instanceof Map<?, ?> map) {
                            assertThat(map.get(peer)).isEqualTo(peer.title);
                        }
                    }
                    if (key.peers instanceof Counting counting) {
                        assertThat(counting.added).isEqualTo(size - 1);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void hookedSetIsRepairedUnlessItLostKeys(Route route) throws ReflectiveOperationException {
        Key[] copy = route.pass(clique(2, HookedSet.class));
        assertThat(((Set<?>) copy[1].peers).contains(copy[0])).isTrue();
        assertThat(route.failure(clique(5, HookedSet.class))).hasMessageContaining("cycle");
    }

    static final class Owner {
        Object child;
        String name = "owner";
    }

    static final class Stamp extends AtomicReference<Object> {
        Owner owner;
        transient String seen;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            in.registerValidation(() -> seen = owner.name.trim(), 0);
        }
    }

    static final class Validated extends RuntimeException {
        Owner owner;
        transient String seen;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            in.registerValidation(
                    () -> {
                        if (owner == null) {
                            throw new InvalidObjectException("no owner");
                        }
                        seen = owner.name;
                    },
                    0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void validationSeesTheCompleteGraph(Route route) {
        Owner owner = new Owner();
        Stamp stamp = new Stamp();
        stamp.owner = owner;
        owner.child = stamp;
        assertThat(((Stamp) route.pass(owner).child).seen).isEqualTo("owner");
        Validated thrown = new Validated();
        thrown.owner = owner;
        owner.child = thrown;
        assertThat(((Validated) route.pass(owner).child).seen).isEqualTo("owner");
    }

    @ParameterizedTest
    @EnumSource
    void failedValidationFailsTheCallUnlessAnExceptionMustArrive(Route route) {
        assertThat(route.failure(new Stamp()).kind()).isEqualTo(CopyException.Kind.HOOK_FAILED);
        assertThat(route.pass(new Failure(new Stamp())).detail).isNull();
        assertThat(route.pass(new Validated()).getSuppressed()[0]).hasMessageContaining("no owner");
    }

    static class Failure extends RuntimeException {
        final Object detail;
        final List<String> notes = new ArrayList<>(List.of("note"));
        int code;

        Failure(Object detail) {
            super("text", new IOException("cause"));
            this.detail = detail;
            this.code = 7;
        }

        @Override
        public String getMessage() {
            return "prefix " + super.getMessage();
        }
    }

    static final class Checked extends Failure {
        Checked(Object detail) {
            super(detail);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            Objects.requireNonNull(detail);
        }
    }

    static final class Refuses implements Serializable {
        Object writeReplace() throws ObjectStreamException {
            throw new NotSerializableException("Refuses");
        }
    }

    @ParameterizedTest
    @EnumSource
    void exceptionArrivesAsItselfWithoutTheField(Route route) {
        for (Failure thrown : List.of(new Failure(new Refuses()), new Checked(Thread.currentThread()))) {
            thrown.addSuppressed(new IllegalStateException("also"));
            Failure copy = route.pass(thrown);
            assertThat(copy).isExactlyInstanceOf(thrown.getClass()).hasMessage("prefix text");
            assertThat(copy.getCause()).hasMessage("cause");
            assertThat(copy.getSuppressed()[0]).hasMessage("also");
            assertThat(copy.getStackTrace()).isEqualTo(thrown.getStackTrace());
            assertThat(copy.detail).isNull();
            assertThat(copy.notes).containsExactly("note");
            assertThat(copy.code).isEqualTo(7);
            assertThat(thrown.detail).isNotNull();
        }
    }

    static final class City extends AtomicReference<Object> {
        City next;
        City previous;
        City[] around;
        City self = this;
        Object name;
    }

    @ParameterizedTest
    @EnumSource
    void subclassesFormCyclesAtAnyDepth(Route route) {
        City first = new City();
        City city = first;
        for (int i = 1; i < 20_000; i++) {
            city.next = new City();
            city.next.previous = city;
            city.next.around = new City[] {city, first};
            city = city.next;
            city.name = "city " + i;
            city.set(city.name);
        }
        first = route.pass(first);
        int count = 0;
        for (city = first; city.next != null; city = city.next) {
            City next = city.next;
            assertThat(next.previous == city && next.self == next).isTrue();
            assertThat(next.around[0] == city && next.around[1] == first).isTrue();
            assertThat(next.name).isEqualTo("city " + ++count).isSameAs(next.get());
        }
        assertThat(count).isEqualTo(19_999);
    }
}
