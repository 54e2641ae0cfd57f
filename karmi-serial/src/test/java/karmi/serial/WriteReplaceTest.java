package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When {@code writeReplace} runs, and what becomes of its result. */
class WriteReplaceTest {
    static final class Ticket implements Serializable {
        final int hops;
        final transient AtomicInteger calls;
        transient Ticket next;

        Ticket(int hops, AtomicInteger calls) {
            this.hops = hops;
            this.calls = calls;
        }

        private Object writeReplace() {
            calls.incrementAndGet();
            return next != null ? next : new Ticket(hops + 1, calls);
        }
    }

    @ParameterizedTest
    @EnumSource
    void runsOnceAndItsResultKeepsItsIdentity(Route route) {
        AtomicInteger calls = new AtomicInteger();
        assertThat(route.pass(new Ticket(0, calls)).hops).isEqualTo(1);
        assertThat(calls).hasValue(1);

        Ticket[] tickets = {new Ticket(1, calls), new Ticket(2, calls), new Ticket(9, calls)};
        tickets[0].next = tickets[2];
        tickets[1].next = tickets[2];
        Ticket[] copies = route.pass(tickets);
        assertThat(copies[0].hops).isEqualTo(9);
        assertThat(copies).containsOnly(copies[0]);
        assertThat(calls).hasValue(3);
    }

    public interface Lazy extends Serializable {
        Object writeReplace();
    }

    static final class Loader implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return "loaded";
        }
    }

    @ParameterizedTest
    @EnumSource
    void proxyAnswersThroughItsHandler(Route route) {
        Object lazy = Proxy.newProxyInstance(Lazy.class.getClassLoader(), new Class<?>[] {Lazy.class}, new Loader());
        assertThat(route.pass(lazy)).isEqualTo("loaded");
    }

    static final class Pair extends AbstractList<Object> implements Serializable {
        final transient Object[] values;

        Pair(Object... values) {
            this.values = values;
        }

        @Override
        public Object get(int index) {
            return values[index];
        }

        @Override
        public int size() {
            return values.length;
        }

        private Object writeReplace() {
            return new ArrayList<>(this);
        }

        private void readObject(ObjectInputStream in) throws InvalidObjectException {
            throw new InvalidObjectException("only the replacement is read");
        }
    }

    record Holder(Pair exact, List<Object> wide) {}

    @ParameterizedTest
    @EnumSource
    void isLeftOutWhereTheFieldCouldNotTakeItsResult(Route route) {
        Holder copy = route.pass(new Holder(new Pair(1, new Holder(new Pair(2), null)), new Pair(3)));
        assertThat(copy).isEqualTo(new Holder(new Pair(1, new Holder(new Pair(2), null)), List.of(3)));
        assertThat(copy.wide).isInstanceOf(ArrayList.class);
        assertThat(route.<Object>pass(new Pair(1))).isInstanceOf(ArrayList.class);
    }
}
