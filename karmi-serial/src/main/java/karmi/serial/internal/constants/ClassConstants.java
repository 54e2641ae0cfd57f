package karmi.serial.internal.constants;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constants that are objects of exactly one class. A search is quick for an object that is none. */
public final class ClassConstants {
    private static final int MAX_COMPARED = 8;
    private static final int MAX_HASHED_TEXT = 64;
    private static final int FILTER_BITS = 1 << 14;

    private static final ClassValue<ClassConstants> OF_CLASS = new ClassValue<>() {
        @Override
        protected ClassConstants computeValue(Class<?> type) {
            return new ClassConstants();
        }
    };

    public static final ClassConstants STRINGS = of(String.class);
    public static final ClassConstants INTEGERS = of(Integer.class);

    /** For many constants. It is made again after a change, when it is next needed. */
    private static final class Index {
        final StaticConstant[] of;
        final IdentityHashMap<Object, StaticConstant> byValue = new IdentityHashMap<>();

        /** Spares most strings and boxes their first identity hash, which costs a call into the JVM. */
        final long[] filter = new long[FILTER_BITS / Long.SIZE];

        Index(StaticConstant[] constants) {
            of = constants;
            for (StaticConstant constant : constants) {
                byValue.put(constant.value, constant);
                int bit = bitOf(constant.value);
                filter[bit / Long.SIZE] |= 1L << bit;
            }
        }

        private static int bitOf(Object value) {
            if (value instanceof String text) {
                return (text.length() <= MAX_HASHED_TEXT ? text.hashCode() : text.length()) & (FILTER_BITS - 1);
            }
            return value instanceof Integer number ? number & (FILTER_BITS - 1) : 0;
        }

        @Nullable
        StaticConstant find(Object value) {
            int bit = bitOf(value);
            return (filter[bit / Long.SIZE] & (1L << bit)) == 0 ? null : byValue.get(value);
        }
    }

    @SuppressWarnings("VolatileArrayField") // Replaced as a whole, under the lock of Constants.
    private volatile StaticConstant[] constants = {};

    private volatile @Nullable Index index;

    private ClassConstants() {}

    public static ClassConstants of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    void add(StaticConstant constant) {
        StaticConstant[] more = Arrays.copyOf(constants, constants.length + 1);
        more[more.length - 1] = constant;
        constants = more;
    }

    void remove(StaticConstant constant) {
        List<StaticConstant> rest = new ArrayList<>(Arrays.asList(constants));
        rest.remove(constant);
        constants = rest.toArray(new StaticConstant[0]);
    }

    public boolean isEmpty() {
        return constants.length == 0;
    }

    /** Drops those that are only data now, rather than when they are first met. */
    public void sift() {
        for (StaticConstant constant : constants) {
            constant.keepsIdentity();
        }
    }

    /** Gives the constant that an object is, if its identity must be kept. */
    public @Nullable StaticConstant find(Object value) {
        StaticConstant[] all = constants;
        return all.length == 0 ? null : search(all, value);
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    private @Nullable StaticConstant search(StaticConstant[] all, Object value) {
        StaticConstant found = null;
        if (all.length <= MAX_COMPARED) {
            for (StaticConstant constant : all) {
                if (constant.value == value) {
                    found = constant;
                }
            }
        } else {
            Index known = index;
            if (known == null || known.of != all) {
                known = new Index(all);
                index = known;
            }
            found = known.find(value);
        }
        return found != null && found.keepsIdentity() ? found : null;
    }
}
