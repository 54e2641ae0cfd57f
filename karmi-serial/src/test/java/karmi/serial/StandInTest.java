package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What travels in another object's place keeps that object's identity and behaviour. */
@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class StandInTest {
    static final class Symbol implements Serializable {
        static final Symbol CANONICAL = new Symbol();

        private Object writeReplace() {
            return CANONICAL;
        }
    }

    @ParameterizedTest
    @EnumSource
    void canonicalReplacementIsShared(Route route) {
        Object[] copy = route.pass(new Object[] {new Symbol(), new Symbol(), Symbol.CANONICAL, new Symbol()});
        assertThat(copy[0]).isInstanceOf(Symbol.class).isNotSameAs(Symbol.CANONICAL);
        assertThat(copy).containsOnly(copy[0]);
    }

    @ParameterizedTest
    @EnumSource
    void viewsOfUnmodifiableMapsStayUnmodifiable(Route route) {
        for (Map<Integer, Integer> map : List.of(Map.of(1, 2), Map.of(1, 2, 3, 4))) {
            for (Collection<?> view : List.<Collection<?>>of(map.keySet(), map.values(), map.entrySet())) {
                Collection<?> copy = route.pass(view);
                assertThat(Set.<Object>copyOf(copy)).isEqualTo(Set.copyOf(view));
                assertThatThrownBy(copy::clear).isInstanceOf(UnsupportedOperationException.class);
            }
        }
        Map<Integer, Integer> map = new HashMap<>(Map.of(1, 2));
        Map.Entry<Integer, Integer> entry = route.pass(
                Collections.unmodifiableMap(map).entrySet().iterator().next());
        assertThat(entry).isEqualTo(Map.entry(1, 2));
        assertThatThrownBy(() -> entry.setValue(3)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(route.pass(map.keySet()).remove(1)).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void entriesOfAnIdentityMapStayApart(Route route) {
        IdentityHashMap<Object, Object> map = new IdentityHashMap<>();
        Object key = new ArrayList<>();
        map.put(key, key);
        map.put(new ArrayList<>(), key);
        Object[] copy = route.pass(new Object[] {map.entrySet(), key});
        Set<?> entries = (Set<?>) copy[0];
        assertThat(entries.size()).isEqualTo(2);
        assertThat(entries.contains(Map.entry(copy[1], copy[1]))).isTrue();
        assertThat(entries.contains(Map.entry(key, copy[1]))).isFalse();
    }
}
