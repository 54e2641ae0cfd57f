package karmi.serial.internal;

import java.lang.reflect.Method;
import karmi.serial.ObjectPolicy;
import org.jspecify.annotations.Nullable;

/** Sends or copies another object in a value's place. */
abstract class ReplacingCodec extends Codec {
    /** For a replacement of the same class, which is not replaced again. */
    private final Codec own;

    private ReplacingCodec(Codec own, Class<?> type) {
        super(type, Tag.OWN);
        this.own = own;
        own.unreplacedType = null;
    }

    static Codec byPolicy(Codec own, ObjectPolicy policy) {
        Codec codec = new ReplacingCodec(own, own.type) {
            @Override
            Object replace(Object value) {
                return policy.replace(value);
            }

            /** Only the replacement shows what a lambda has captured. */
            @Override
            void listChildren(Object value, PathFinder finder) {
                if (value.getClass().isHidden()) {
                    finder.child("", replace(value));
                } else {
                    own.listChildren(value, finder);
                }
            }
        };
        codec.immutable = own.immutable;
        return codec;
    }

    static Codec byHook(Codec own, Method writeReplace) {
        return new ReplacingCodec(own, own.type) {
            @Override
            @Nullable
            Object replace(Object value) {
                try {
                    return writeReplace.invoke(value);
                } catch (ReflectiveOperationException e) {
                    throw new Refusal(value, Failures.hookFailed("writeReplace of", type, e));
                }
            }

            @Override
            @SuppressWarnings("ReferenceEquality") // Identity is the question.
            boolean isCanonical(Object other) {
                try {
                    return writeReplace.invoke(other) == other;
                } catch (ReflectiveOperationException e) {
                    // The contract does not replace this object again, so its hook need not work.
                    return false;
                }
            }
        };
    }

    static Codec bySnapshot(Codec own) {
        return new ReplacingCodec(own, own.type) {
            @Override
            Object replace(Object value) {
                try {
                    return Views.snapshot(value);
                } catch (RuntimeException e) {
                    throw new Refusal(value, Failures.hookFailed("Taking apart", type, e));
                }
            }

            @Override
            void listChildren(Object value, PathFinder finder) {
                finder.child("", replace(value));
            }
        };
    }

    abstract @Nullable Object replace(Object value);

    /** Whether a replacement stands for itself. It can then travel like any object, and so keeps its identity. */
    boolean isCanonical(Object other) {
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    private boolean takesHandleOf(Object value, Object other) {
        return other == value || (other.getClass() == value.getClass() && !isCanonical(other));
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        Object other = replace(value);
        return (other != null && takesHandleOf(value, other))
                ? writer.writeAs(own, other)
                : writer.writeAs(BuiltInCodecs.replaced(), new Object[] {other});
    }

    @Override
    @Nullable
    Object copy(GraphCopier copier, Object value) {
        Object other = replace(value);
        return (other != null && takesHandleOf(value, other))
                ? copier.start(own, other)
                : copier.start(BuiltInCodecs.replaced(), new Object[] {other});
    }

    @Override
    Object read(GraphReader reader) {
        throw new UnsupportedOperationException();
    }

    @Override
    Codec bind(ClassDescription remote, VersionCheck check) {
        return own.bind(remote, check);
    }

    @Override
    void listChildren(Object value, PathFinder finder) {
        own.listChildren(value, finder);
    }
}
