package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import karmi.serial.CopyException.Kind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate"})
class JdkValuesTest {
    static final class Box {
        Object content;

        Box(Object content) {
            this.content = content;
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesKeepTheirClassAndEquality(Route route) {
        Properties properties = new Properties();
        properties.setProperty("a", "b");
        Object[] values = {
            true,
            (byte) -1,
            (short) -2,
            '\u20ac',
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            -0.0f,
            Double.NaN,
            "",
            "lone \ud800, \0 and \u00e9".repeat(10_000),
            "\u00ff".repeat(100_000),
            List.of(),
            List.of(1),
            List.of(1, 2, 3),
            Set.of(),
            Set.of(1),
            Set.of(1, 2, 3),
            Map.of(),
            Map.of(1, 2),
            Map.of(1, 2, 3, 4),
            Map.entry(1, 2),
            Stream.of(1).toList(),
            Arrays.asList("x", null),
            Collections.emptyList(),
            Collections.emptySet(),
            Collections.emptyMap(),
            Collections.singleton(1),
            Collections.singletonMap(1, 2),
            Collections.nCopies(1_000_000, "x"),
            Collections.unmodifiableList(new ArrayList<>(List.of(3))),
            Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))),
            Collections.checkedList(new ArrayList<>(List.of("s")), String.class),
            new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
            EnumSet.noneOf(DayOfWeek.class),
            EnumSet.of(TimeUnit.DAYS),
            new ConcurrentHashMap<>(Map.of("k", "v")),
            new LinkedList<>(List.of('c')),
            new Vector<>(List.of(1)),
            new Hashtable<>(Map.of(1, 2)),
            properties,
            new ConcurrentSkipListSet<>(Set.of(1, 2)),
            new CopyOnWriteArraySet<>(Set.of(1)),
            new TreeMap<>(Map.of(1, 2, 3, 4)).headMap(2),
            new BigDecimal("1.50"),
            BigInteger.TEN.pow(40).negate(),
            ZonedDateTime.parse("2024-03-31T02:30:00Z[UTC]"),
            Instant.ofEpochSecond(-1, 5),
            Duration.ofNanos(-1),
            LocalDate.of(1999, 12, 31),
            new Date(86_400_000L),
            new UUID(1, 2),
            BitSet.valueOf(new long[] {5}),
            Optional.of("present"),
            Optional.empty(),
            OptionalInt.of(1),
            OptionalLong.empty(),
            OptionalDouble.of(2),
            Locale.CANADA_FRENCH,
            URI.create("urn:x:y"),
            new File("x"),
            int[].class,
            void.class,
            int.class,
            Thread.class,
            DayOfWeek.FRIDAY,
            new Throwable().getStackTrace()[0],
            new boolean[] {true, false},
            new char[] {'a'},
            new short[2000],
            new float[] {1},
            new long[][] {{1}, null},
            new String[] {"a", null},
            new Throwable().getStackTrace()
        };
        for (Object value : values) {
            assertThat(route.pass(value)).isEqualTo(value).hasSameClassAs(value);
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesKeepTheirBehaviour(Route route) {
        TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
        reversed.putAll(Map.of("a", 1, "b", 2));
        assertThat(route.pass(reversed).firstKey()).isEqualTo("b");

        PriorityQueue<String> lastFirst = new PriorityQueue<>(
                Comparator.comparing(new TestPolicy.Closure("!")).reversed());
        lastFirst.addAll(List.of("a", "c", "b"));
        assertThat(route.pass(lastFirst).poll()).isEqualTo("c");

        for (boolean accessOrder : new boolean[] {true, false}) {
            Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, accessOrder);
            recent.put("old", 1);
            recent.put("new", 2);
            Map<String, Integer> copy = route.pass(recent);
            assertThat(copy.get("old")).isEqualTo(1);
            assertThat(copy.keySet().iterator().next()).isEqualTo(accessOrder ? "new" : "old");
        }

        List<Object> fixed = route.pass(Collections.unmodifiableList(new ArrayList<>()));
        assertThatThrownBy(() -> fixed.add(1)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(route.pass(Stream.of(1, null).toList()).indexOf(null)).isEqualTo(1);
        assertThat(EnumSet.complementOf(route.pass(EnumSet.noneOf(DayOfWeek.class))))
                .hasSize(7);
        assertThat(route.pass(new Random(1)).nextInt(1000)).isEqualTo(985);
        assertThat(route.pass(new AtomicLong(7)).get()).isEqualTo(7);
        assertThat(route.pass(new LongAdder()).sum()).isZero();
        assertThat(route.pass(new StringBuilder("ab")).reverse().toString()).isEqualTo("ba");
        assertThat(route.pass(Pattern.compile("a+")).matcher("aa").matches()).isTrue();
        assertThat(route.pass(new PriorityBlockingQueue<>(List.of(2, 1))).poll())
                .isEqualTo(1);
        assertThat(route.pass(new Object()).getClass()).isEqualTo(Object.class);
    }

    @ParameterizedTest
    @EnumSource
    void hashMapKeepsItsOrderOfIteration(Route route) {
        Map<String, Integer> map = new HashMap<>();
        for (int i = 0; i < 100; i++) {
            map.put("key" + i, i);
            assertThat(route.pass(map).toString()).isEqualTo(map.toString());
        }
    }

    @ParameterizedTest
    @EnumSource
    void mapOfStringsMayTurnMixedAtAnyEntry(Route route) {
        for (int odd = 0; odd < 5; odd++) {
            for (Object other : Arrays.asList(null, "again", "\u20ac".repeat(100), List.of(1))) {
                Map<Object, Object> map = new HashMap<>(Map.of(0, "again", 1, 1, 2, "two", 3, 3, 4, "x".repeat(70)));
                map.put(odd, other);
                assertThat(route.pass(map)).isEqualTo(map);
                map.put(other, odd);
                assertThat(route.pass(map)).isEqualTo(map);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void identityIsSharedWithJdkContainers(Route route) {
        // The JDK serializes an EnumSet through a proxy, which must not split it in two.
        for (Object shared : List.of(new Box(1), EnumSet.of(DayOfWeek.MONDAY))) {
            List<Iterable<Object>> holders = List.of(
                    Arrays.asList(shared),
                    Collections.singletonList(shared),
                    Collections.synchronizedList(new ArrayList<>(List.of(shared))),
                    new LinkedBlockingQueue<>(List.of(shared)),
                    new ArrayBlockingQueue<>(2, true, List.of(shared)),
                    new ArrayDeque<>(List.of(shared)),
                    Set.of(shared));
            for (Iterable<Object> holder : holders) {
                Object[] copy = route.pass(new Object[] {holder, shared});
                assertThat(((Iterable<?>) copy[0]).iterator().next())
                        .isSameAs(copy[1])
                        .isNotSameAs(shared);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void wrapperStaysAViewOfItsCollection(Route route) {
        List<String> names = new ArrayList<>();
        List<List<String>> copy = route.pass(List.of(Collections.unmodifiableList(names), names));
        copy.get(1).add("later");
        assertThat(copy.get(0)).containsExactly("later");
    }

    @ParameterizedTest
    @EnumSource
    void viewsArriveAsSnapshots(Route route) {
        Map<String, Integer> map = new TreeMap<>(Map.of("a", 1, "b", 2));
        assertThat(route.pass(map.keySet())).containsExactly("a", "b").isInstanceOf(SortedSet.class);
        assertThat(route.pass(map.values())).containsExactly(1, 2);
        assertThat(route.pass(new HashMap<>(map).entrySet())).isEqualTo(map.entrySet());
        assertThat(route.pass(Collections.unmodifiableMap(map).entrySet())).isEqualTo(map.entrySet());
        assertThat(route.pass(new ArrayList<>(List.of(1, 2, 3)).subList(1, 3))).containsExactly(2, 3);
        IdentityHashMap<Object, Integer> byIdentity = new IdentityHashMap<>();
        byIdentity.put(new ArrayList<>(), 1);
        byIdentity.put(new ArrayList<>(), 2);
        assertThat(route.pass(byIdentity.keySet())).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void otherJdkClassesAreRefusedWithTheirPath(Route route) {
        Box job = new Box(new ArrayList<>(List.of("fine", Map.of("key", Thread.currentThread()))));
        CopyException failure = route.failure(job);
        assertThat(failure.kind()).isEqualTo(Kind.UNCOPYABLE);
        assertThat(failure.describe("job")).startsWith("job.content[1][\"key\"]: java.lang.Thread cannot be copied");
        assertThat(route.failure(new WeakHashMap<>())).hasMessageContaining("WeakHashMap");
        assertThat(route.failure(new Thread() {})).hasMessageContaining("superclass java.lang.Thread");
        assertThat(route.failure((Runnable) () -> {})).hasMessageContaining("lambda");
    }
}
