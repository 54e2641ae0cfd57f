package karmi.serial.internal.codec;

import java.lang.reflect.Method;
import karmi.serial.ObjectPolicy;
import karmi.serial.internal.assembly.IdentityTable;
import karmi.serial.internal.assembly.ReplacementLog;
import karmi.serial.internal.graph.BuiltInCodecs;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdk.CollectionViews;
import karmi.serial.internal.jdk.FieldForm;
import karmi.serial.internal.jdkcodec.JdkValueCodec;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** Sends or copies another object in a value's place. */
public abstract class ReplacingCodec extends Codec {
    /** For a replacement of the same class, which is not replaced again. */
    final Codec own;

    private ReplacingCodec(Codec own, Class<?> type) {
        super(type, ValueTag.OWN);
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
            public void listChildren(Object value, ObjectPathFinder finder) {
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
        return new ByHook(own, writeReplace);
    }

    static Codec bySnapshot(Codec own) {
        return new ReplacingCodec(own, own.type) {
            @Override
            Object replace(Object value) {
                try {
                    return CollectionViews.snapshot(value);
                } catch (RuntimeException e) {
                    throw new UncopyableException(value, CopyFailures.hookFailed("Taking apart", type, e));
                }
            }

            @Override
            public void listChildren(Object value, ObjectPathFinder finder) {
                finder.child("", replace(value));
            }
        };
    }

    abstract @Nullable Object replace(Object value);

    /** What travels under a value's handle, and how. */
    record Choice(Codec codec, Object value) {
        static Choice replacedBy(@Nullable Object other) {
            return new Choice(BuiltInCodecs.replaced(), new Object[] {other});
        }
    }

    Choice choose(Object value, IdentityTable seen) {
        Object other = replace(value);
        return other != null && other.getClass() == value.getClass()
                ? new Choice(own, other)
                : Choice.replacedBy(other);
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        Choice choice = choose(value, writer.seen);
        return writer.writeAs(choice.codec, choice.value);
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, Object value) {
        Choice choice = choose(value, copier.seen);
        return copier.start(choice.codec, choice.value);
    }

    @Override
    public Object read(GraphReader reader) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        return own.bind(remote, check);
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        own.listChildren(value, finder);
    }

    /** Calls {@code writeReplace} as often as the JDK does: once for an object, and not for a replacement of its class. */
    private static final class ByHook extends ReplacingCodec {
        private final Method writeReplace;

        /** Copies the fields and runs no hook, since the class's {@code readObject} may expect never to be called. */
        private final Codec unreplaced;

        ByHook(Codec own, Method writeReplace) {
            super(own, own.type);
            this.writeReplace = writeReplace;
            unreplaced = own instanceof CompositeCodec ? own : new JdkValueCodec.ByForm(FieldForm.ofProgram(type));
        }

        @Override
        @Nullable
        Object replace(Object value) {
            try {
                return writeReplace.invoke(value);
            } catch (ReflectiveOperationException e) {
                throw new UncopyableException(value, CopyFailures.hookFailed("writeReplace of", value.getClass(), e));
            }
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Identity is the question.
        Choice choose(Object value, IdentityTable seen) {
            ReplacementLog known = seen.replacements();
            Object other = known.originals.containsKey(value) ? value : replace(value);
            if (other == null || other.getClass() != value.getClass()) {
                return other != null && known.wouldBreakHolder(value, other, seen)
                        ? new Choice(unreplaced, value)
                        : Choice.replacedBy(other);
            }
            Object first = known.originals.putIfAbsent(other, value);
            return first == null || first == value ? new Choice(own, other) : Choice.replacedBy(first);
        }

        @Override
        public Codec bind(ClassDescription remote, VersionCheck check) {
            return (remote.form() == ClassDescription.Form.PARTS ? unreplaced : own).bind(remote, check);
        }
    }
}
