package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What was one object arrives as one, and what was two as two, on the short cuts too. */
@SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor", "IdentityHashMapBoxing", "ReferenceEquality"})
class IdentityTest {
    private static Set<Object> identitiesOf(List<?> values) {
        Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(values);
        return set;
    }

    @ParameterizedTest
    @EnumSource
    void boxesKeepTheirIdentity(Route route) {
        List<Object> cached = List.of(true, (byte) 1, (short) 1, 'a', 1, 1L);
        List<Object> boxes = new ArrayList<>(cached);
        for (int twice = 0; twice < 2; twice++) {
            Collections.addAll(boxes, new Boolean(true), new Byte((byte) 1), new Short((short) 1), new Character('a'));
            Collections.addAll(boxes, new Integer(1), new Integer(1000), new Long(1), new Float(1), new Double(1));
        }
        Object[] copy = route.pass(new Object[] {boxes, identitiesOf(boxes)});
        List<?> arrived = (List<?>) copy[0];
        assertThat(arrived).isEqualTo(boxes);
        assertThat(((Set<?>) copy[1]).size()).isEqualTo(boxes.size());
        assertThat(((Set<?>) copy[1]).containsAll(arrived)).isTrue();
        assertThat(identitiesOf(arrived).containsAll(cached)).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void manyEqualValuesStayApartAndShared(Route route) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            Collections.addAll(values, new Double(0), new String(new char[] {'x'}), "text " + i);
        }
        values.addAll(List.copyOf(values));
        List<Object> copy = route.pass(values);
        assertThat(copy.equals(values)).isTrue();
        assertThat(identitiesOf(copy).size()).isEqualTo(300_000);
    }

    @ParameterizedTest
    @EnumSource
    void keysOfAMapAreSharedWithWhatFollows(Route route) {
        Map<String, Object> numbers = new HashMap<>();
        Map<String, Object> names = new HashMap<>();
        for (int i = 0; i < 300; i++) {
            String key = "key " + i;
            numbers.put(key, i);
            names.put(key, key);
        }
        List<String> keys = new ArrayList<>(numbers.keySet());
        for (List<Object> graph : List.of(
                List.<Object>of(numbers, keys),
                List.<Object>of(numbers, new HashMap<>(numbers)),
                List.<Object>of(names, keys),
                List.<Object>of(keys, numbers))) {
            List<Object> texts = new ArrayList<>();
            for (Object part : route.pass(graph)) {
                texts.addAll(part instanceof Map<?, ?> map ? map.keySet() : (List<?>) part);
                texts.addAll(part instanceof Map<?, ?> map ? map.values() : List.of());
            }
            texts.removeIf(text -> text instanceof Integer);
            assertThat(identitiesOf(texts).size()).isEqualTo(300);
        }
    }

    static final class Fork {
        Fork left;
        Object right;

        Fork(Fork left, Object right) {
            this.left = left;
            this.right = right;
        }
    }

    /** Enough copies for generated code, and for the short cut for trees to be tried, dropped and tried again. */
    @Test
    void sharingIsFoundAfterManyTrees() {
        Copier copier = new Copier(TestPolicy.INSTANCE);
        for (int i = 0; i < 20_000; i++) {
            int[] numbers = {i};
            Fork leaf = new Fork(null, numbers);
            int shape = i % 101;
            Object right = shape == 0 ? leaf : shape == 30 ? numbers : shape == 60 ? List.of(leaf) : "text";
            Fork copy = copier.copy(new Fork(leaf, right));
            assertThat(copy.left != leaf && copy.left.right != numbers).isTrue();
            assertThat(((int[]) copy.left.right)[0]).isEqualTo(i);
            Object expected = shape == 0 || shape == 60 ? copy.left : shape == 30 ? copy.left.right : right;
            assertThat(copy.right instanceof List<?> list ? list.get(0) : copy.right)
                    .isSameAs(expected);
        }
    }

    static class Counting {
        static int made;

        Counting() {
            made++;
        }
    }

    static final class Loop extends Counting implements Serializable {
        Loop self = this;
    }

    @Test
    void droppedShortCutRunsNoConstructorTwice() {
        Loop loop = new Loop();
        int before = Counting.made;
        for (int i = 0; i < 3000; i++) {
            Loop copy = Route.LOCAL.pass(loop);
            assertThat(copy.self).isSameAs(copy);
        }
        assertThat(Counting.made - before).isEqualTo(3000);
    }
}
