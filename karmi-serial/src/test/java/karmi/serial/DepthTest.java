package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Vector;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Depth is no limit, whatever a chain runs through, short of the program's own hooks: see {@link DeepHooksTest}. */
@SuppressWarnings("JdkObsolete") // Old collections must travel too.
class DepthTest {
    static class Node implements Serializable {
        Object next;
        Node previous;

        Node(Object next) {
            this.next = next;
        }
    }

    record Cons(int head, Object tail) {}

    static final class Branch extends ArrayList<Object> {
        Branch parent;
    }

    /** How to add a link in front of a chain, and how to follow it. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Chain {
        ARRAY(next -> new Object[] {next, 1}, link -> ((Object[]) link)[0]),
        LIST(next -> new ArrayList<>(List.of(next)), Chain::first),
        IMMUTABLE_LIST(List::of, Chain::first),
        MAP(next -> new HashMap<>(Map.of("k", next)), link -> ((Map<?, ?>) link).get("k")),
        SET(next -> new HashSet<>(Set.of(new Node(next))), link -> ((Node) first(link)).next),
        RECORD(next -> new Cons(1, next), link -> ((Cons) link).tail()),
        OPTIONAL(Optional::of, link -> ((Optional<?>) link).orElseThrow()),
        CLOSURE(TestPolicy.Closure::new, link -> ((TestPolicy.Closure) link).captured),
        JDK_WRAPPER(next -> Collections.synchronizedList(new Vector<>(List.of(next))), Chain::first),
        JDK_HOOKS(next -> new LinkedBlockingQueue<>(List.of(next)), Chain::first);

        final UnaryOperator<Object> prepend;
        final UnaryOperator<Object> follow;

        Chain(UnaryOperator<Object> prepend, UnaryOperator<Object> follow) {
            this.prepend = prepend;
            this.follow = follow;
        }

        private static Object first(Object link) {
            return ((Iterable<?>) link).iterator().next();
        }
    }

    @ParameterizedTest
    @EnumSource
    void longChainArrives(Chain chain) {
        // Both are far beyond any stack. The JDK serializes nine objects for each link of its queue.
        int length = chain == Chain.JDK_HOOKS ? 5_000 : 30_000;
        Object head = new int[] {42};
        for (int i = 0; i < length; i++) {
            head = chain.prepend.apply(head);
        }
        for (Route route : Route.values()) {
            Object link = route.pass(head);
            for (int i = 0; i < length; i++) {
                link = chain.follow.apply(link);
            }
            assertThat((int[]) link).containsExactly(42);
        }
    }

    @ParameterizedTest
    @EnumSource
    void doublyLinkedListOfAMillion(Route route) {
        Node head = new Node(null);
        for (int i = 1; i < 1_000_000; i++) {
            head.previous = new Node(head);
            head = head.previous;
        }
        int linked = 1;
        for (Node node = route.pass(head); node.next instanceof Node next && next.previous == node; node = next) {
            linked++;
        }
        assertThat(linked).isEqualTo(1_000_000);
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("ReferenceEquality") // Identity is what is tested.
    void deepCyclesThroughSubclassesOfCollections(Route route) {
        Branch root = new Branch();
        for (int i = 0; i < 30_000; i++) {
            root.parent = new Branch();
            root.parent.add(root);
            root = root.parent;
        }
        int linked = 0;
        for (Branch at = route.pass(root);
                !at.isEmpty() && ((Branch) at.get(0)).parent == at;
                at = (Branch) at.get(0)) {
            linked++;
        }
        assertThat(linked).isEqualTo(30_000);
    }

    @ParameterizedTest
    @EnumSource
    void longChainOfCauses(Route route) {
        Throwable thrown = null;
        for (int i = 0; i < 5_000; i++) {
            thrown = new IllegalStateException("level", thrown);
            thrown.setStackTrace(new StackTraceElement[0]);
        }
        int depth = 0;
        for (Throwable at = route.pass(thrown); at instanceof IllegalStateException; at = at.getCause()) {
            depth++;
        }
        assertThat(depth).isEqualTo(5_000);
    }

    @ParameterizedTest
    @EnumSource
    void longPathIsShortened(Route route) {
        Object head = Thread.currentThread();
        for (int i = 0; i < 10_000; i++) {
            head = new Node(head);
        }
        assertThat(route.failure(head).getMessage()).contains("more).next").hasSizeLessThan(400);
    }
}
