package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import karmi.Immutable;
import karmi.serial.CopyException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Java's serialization contract, and what is promised for classes that are not Serializable. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Hooks and fields are reached by reflection.
class ContractTest {
    static class Base {
        int reset = 1;
    }

    static class Derived extends Base implements Serializable {
        final int fixed;
        transient String scratch = "scratch";

        Derived(int fixed) {
            this.fixed = fixed;
        }
    }

    static final class Unmarked extends Base {
        transient int skipped = 5;

        private void readObject(ObjectInputStream in) {
            throw new AssertionError("hooks need Serializable");
        }
    }

    @ParameterizedTest
    @EnumSource
    void superclassIsResetOnlyUnderSerializable(Route route) {
        Derived derived = new Derived(7);
        derived.reset = 2;
        Derived copy = route.pass(derived);
        assertThat(copy.reset).isEqualTo(1);
        assertThat(copy.fixed).isEqualTo(7);
        assertThat(copy.scratch).isNull();
        Unmarked unmarked = new Unmarked();
        unmarked.reset = 2;
        assertThat(route.pass(unmarked).reset).isEqualTo(2);
        assertThat(route.pass(unmarked).skipped).isZero();
    }

    static final class Custom implements Serializable {
        String name = "name";
        transient List<Object> seen = new ArrayList<>();

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(0x01020304);
            out.writeUTF("\u20ac");
            int[] reused = {1};
            out.writeUnshared(reused);
            reused[0] = 2;
            out.writeUnshared(reused);
            out.writeObject(this);
            out.writeLong(9);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            seen = new ArrayList<>();
            in.defaultReadObject();
            try {
                in.readObject();
            } catch (OptionalDataException e) {
                seen.add(e.length);
            }
            Collections.addAll(seen, in.readShort(), in.readShort(), in.readUTF(), in.read());
            Collections.addAll(seen, ((int[]) in.readUnshared())[0], ((int[]) in.readUnshared())[0]);
            Collections.addAll(seen, in.readObject() == this, in.readLong());
            try {
                in.readObject();
            } catch (OptionalDataException e) {
                seen.add(e.eof);
            }
            in.registerValidation(() -> seen.add("low"), 0);
            in.registerValidation(() -> seen.add("high"), 1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void hooksSeeWhatTheJdkShowsThem(Route route) {
        Custom copy = route.pass(new Custom());
        assertThat(copy.seen).hasSize(12).isEqualTo(Jdk.pass(new Custom()).seen);
        assertThat(copy.name).isEqualTo("name");
    }

    static final class Renamed implements Serializable {
        private static final ObjectStreamField[] serialPersistentFields = {
            new ObjectStreamField("count", int.class), new ObjectStreamField("label", String.class)
        };

        int size = 3;
        String text = "text";

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.putFields().put("count", size);
            out.putFields().put("label", text);
            out.writeFields();
            out.writeObject(List.of("never read"));
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            ObjectInputStream.GetField fields = in.readFields();
            size = fields.get("count", -1) + 1;
            text = fields.get("label", null) + "!" + fields.defaulted("label");
        }
    }

    @ParameterizedTest
    @EnumSource
    void persistentFieldsAndUnreadData(Route route) {
        Object[] copy = route.pass(new Object[] {new Renamed(), "after"});
        assertThat(((Renamed) copy[0]).size).isEqualTo(4);
        assertThat(((Renamed) copy[0]).text).isEqualTo("text!false");
        assertThat(copy[1]).isEqualTo("after");
    }

    public static final class External implements Externalizable {
        int value;
        Object child;

        public External() {}

        @Override
        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeInt(value + 1);
            out.writeObject(child);
        }

        @Override
        public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
            value = in.readInt();
            child = in.readObject();
        }
    }

    static final class Single implements Serializable {
        static final Single INSTANCE = new Single();

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static final class Replaced implements Serializable {
        final int generation;

        Replaced(int generation) {
            this.generation = generation;
        }

        private Object writeReplace() {
            return generation == 0 ? new Replaced(1) : new Form(generation);
        }

        record Form(int generation) implements Serializable {
            private Object readResolve() {
                return new Replaced(generation * 10);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void externalizableReplaceAndResolve(Route route) {
        External external = new External();
        external.child = external;
        External copy = route.pass(external);
        assertThat(copy.value).isEqualTo(1);
        assertThat(copy.child).isSameAs(copy);

        Single single = new Single();
        assertThat(route.pass(new Single[] {single, single})).containsOnly(Single.INSTANCE);
        assertThat(route.pass(new Replaced(0)).generation).isEqualTo(1);
        Replaced twice = new Replaced(2);
        Replaced[] pair = route.pass(new Replaced[] {twice, twice});
        assertThat(pair[0].generation).isEqualTo(20);
        assertThat(pair[1]).isSameAs(pair[0]);
    }

    enum Operation {
        NEGATE {
            @Override
            int apply(int value) {
                return -value;
            }
        };

        abstract int apply(int value);
    }

    static final class Constant implements InvocationHandler {
        Object proxy;

        @Override
        public Object invoke(Object self, Method method, Object[] arguments) {
            return self == proxy ? "itself" : "another";
        }
    }

    int outerState = 4;

    @ParameterizedTest
    @EnumSource
    void enumsProxiesLambdasAndInnerClasses(Route route) {
        assertThat(route.pass(Operation.NEGATE)).isSameAs(Operation.NEGATE);

        Constant handler = new Constant();
        handler.proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Supplier.class}, handler);
        assertThat(((Supplier<?>) route.pass(handler.proxy)).get()).isEqualTo("itself");

        int[] captured = {5};
        Supplier<Integer> lambda = route.pass((Supplier<Integer> & Serializable) () -> captured[0]);
        class Local {
            int sum() {
                return captured[0] + outerState;
            }
        }
        Local local = route.pass(new Local());
        captured[0] = 0;
        outerState = 0;
        assertThat(lambda.get()).isEqualTo(5);
        assertThat(local.sum()).isEqualTo(9);
    }

    static final class Colour implements Immutable {}

    record Span(int length, String label) {}

    record Pair(Object left, Object right) {}

    @Test
    void immutableValuesAreNotCopiedNearby() {
        for (Object value : List.of(new Colour(), new Span(1, "a"), new Pair(new Span(1, "a"), 2), BigDecimal.TEN)) {
            assertThat(Route.LOCAL.pass(value)).isSameAs(value);
            External hooked = new External();
            hooked.child = value;
            assertThat(Route.LOCAL.pass(hooked).child).isSameAs(value);
            assertThat(Route.WIRE.pass(value)).isNotSameAs(value).hasSameClassAs(value);
        }
        Pair mutable = new Pair(new int[1], 2);
        assertThat(Route.LOCAL.pass(mutable).left()).isNotSameAs(mutable.left());
        assertThat(Copier.isImmutableJdkClass("java.util.UUID")).isTrue();
        assertThat(Copier.isImmutableJdkClass("java.util.Optional")).isFalse();
    }

    @Test
    void argumentsFormOneGraph() {
        int[] shared = {1};
        External hooked = new External();
        hooked.child = shared;
        TestPolicy.Remote remote = new TestPolicy.Remote();
        Object[] values = {hooked, shared, remote, null};
        Link link = new Link();
        link.send(values);
        Route.COPIER.copyAll(values);
        for (Object[] copy : List.of(values, link.receive(4))) {
            assertThat(((External) copy[0]).child).isSameAs(copy[1]).isNotSameAs(shared);
            assertThat(copy[2]).isSameAs(remote);
        }
        Object[] bad = {"fine", new Pair(1, Thread.currentThread())};
        assertThat(catchThrowableOfType(CopyException.class, () -> Route.COPIER.copyAll(bad))
                        .rootIndex())
                .isEqualTo(1);
        assertThat(catchThrowableOfType(CopyException.class, () -> link.send(bad))
                        .rootIndex())
                .isEqualTo(1);
    }

    static final class Reentrant implements Serializable {
        List<String> names = new ArrayList<>(List.of("a"));

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeObject(Route.LOCAL.pass(new Custom()));
            out.writeObject(names);
        }

        @SuppressWarnings("unchecked")
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            Route.LOCAL.pass(in.readObject());
            names = Route.LOCAL.pass(Route.WIRE.pass((List<String>) in.readObject()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void hooksMayCopyWhileTheyAreCopied(Route route) {
        Reentrant shared = new Reentrant();
        Reentrant[] copy = route.pass(new Reentrant[] {shared, shared});
        assertThat(copy[0].names).containsExactly("a");
        assertThat(copy[1]).isSameAs(copy[0]);
    }

    static final class Runaway implements Serializable {
        @SuppressWarnings("InfiniteRecursion")
        private void readObject(ObjectInputStream in) {
            readObject(in);
        }
    }

    static final class Swallowing implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException {
            try {
                out.writeObject(Thread.currentThread());
            } catch (RuntimeException e) {
                out.writeInt(0);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void failingHooksAreNamed(Route route) {
        CopyException failure = route.failure(new Runaway());
        assertThat(failure.kind()).isEqualTo(Kind.HOOK_FAILED);
        assertThat(failure).hasMessageContainingAll("readObject of", "Runaway", "overflowed the stack");
        assertThat(route.failure(new Swallowing())).hasMessageContaining("java.lang.Thread");
        assertThat(route.pass(new Custom()).name).isEqualTo("name");
    }
}
