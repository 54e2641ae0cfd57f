package karmi.serial.internal.codec;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import karmi.serial.ObjectPolicy;
import karmi.serial.internal.constants.StaticConstant;
import karmi.serial.internal.fields.PlainCodec;
import karmi.serial.internal.fields.RecordCodec;
import karmi.serial.internal.graph.BuiltInCodecs;
import karmi.serial.internal.graph.ClassLookup;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CodecTable;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.graph.ReferenceCodec;
import karmi.serial.internal.graph.WrappedCollections;
import karmi.serial.internal.hooks.HookedCodec;
import karmi.serial.internal.jdk.CollectionViews;
import karmi.serial.internal.jdk.JdkForms;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.jdk.ValueForm;
import karmi.serial.internal.jdkcodec.CollectionCodec;
import karmi.serial.internal.jdkcodec.CollectionSubclassCodec;
import karmi.serial.internal.jdkcodec.JdkValueCodec;
import karmi.serial.internal.jdkcodec.LambdaCodec;
import karmi.serial.internal.jdkcodec.OpaqueCodec;
import karmi.serial.internal.jdkcodec.ProxyCodec;
import karmi.serial.internal.jdkcodec.StackTraceCodec;
import karmi.serial.internal.jdkcodec.ThrowableCodec;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.wire.SegmentInput;
import org.jspecify.annotations.Nullable;

/** Chooses the codec for a class under one {@link ObjectPolicy}. Thread-safe. */
public final class CodecSelector extends CodecTable {
    /** How far {@link #isImmutable} looks into records inside records. Beyond it they are copied, which is harmless. */
    private static final int RECORD_DEPTH = 4;

    /** What no policy has a say in, and with it all generated code, is shared by all connections. */
    private static final ClassValue<Codec> SHARED = new ClassValue<>() {
        @Override
        protected Codec computeValue(Class<?> type) {
            Codec codec = choose(type);
            codec.immutable |= ClassTraits.isImmutableClass(type);
            return codec;
        }
    };

    public CodecSelector(ObjectPolicy policy) {
        super(policy);
    }

    @Override
    protected Codec computeValue(Class<?> type) {
        boolean fixed = type.isArray()
                || ClassTraits.isJdk(type)
                || Enum.class.isAssignableFrom(type)
                || type == HookToken.class;
        if (fixed
                && !CompletableFuture.class.isAssignableFrom(type)
                && !(policy.decidesOnEnums() && holdsEnums(type))) {
            return SHARED.get(type);
        }
        return switch (policy.treatmentOf(type)) {
            case COPY -> SHARED.get(type);
            case REFERENCE -> ReferenceCodec.INSTANCE;
            case REPLACE -> ReplacingCodec.byPolicy(SHARED.get(type), policy);
        };
    }

    private static boolean holdsEnums(Class<?> type) {
        return Enum.class.isAssignableFrom(type.isArray() ? type.getComponentType() : type)
                || EnumSet.class.isAssignableFrom(type)
                || type == EnumMap.class;
    }

    @Override
    protected ClassLookup describedIn(SegmentInput in) {
        return new DescribedClasses(in.descriptions, this, in.settings);
    }

    @Override
    public boolean isImmutable(@Nullable Object value) {
        return isImmutable(value, RECORD_DEPTH);
    }

    private boolean isImmutable(@Nullable Object value, int depth) {
        if (value == null) {
            return true;
        }
        Codec codec = get(value.getClass());
        if (codec.immutable || depth == 0 || !(codec instanceof RecordCodec record) || record.hasHook()) {
            return codec.immutable;
        }
        for (SerialField field : record.layout.references) {
            if (!isImmutable(field.get(value), depth - 1)) {
                return false;
            }
        }
        return true;
    }

    private static Codec choose(Class<?> type) {
        Codec builtIn = BuiltInCodecs.of(type);
        if (builtIn != null) {
            return builtIn;
        }
        if (type == StaticConstant.class) {
            return BuiltInCodecs.CONSTANT;
        }
        if (type.isArray()) {
            return type == StackTraceElement[].class ? new StackTraceCodec() : new ArrayCodec(type);
        }
        if (Enum.class.isAssignableFrom(type) && type != Enum.class) {
            return type.isEnum() ? new EnumCodec(type) : SHARED.get(type.getSuperclass());
        }
        boolean serializable = Serializable.class.isAssignableFrom(type);
        ValueForm form = serializable ? null : JdkForms.of(type);
        if (form != null) {
            return new JdkValueCodec.ByForm(form);
        }
        if (type.isHidden() || type == SerializedLambda.class) {
            return serializable
                    ? new LambdaCodec()
                    : new RefusingCodec(type, "it is a lambda that is not Serializable and that jpc did not compile");
        }
        if (Proxy.class.isAssignableFrom(type) && (type == Proxy.class || Proxy.isProxyClass(type))) {
            Method writeReplace = ProxyCodec.hook(type, "writeReplace");
            return writeReplace == null ? new ProxyCodec() : ReplacingCodec.byHook(new ProxyCodec(), writeReplace);
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return new RefusingCodec(type, "it is abstract");
        }
        if (Throwable.class.isAssignableFrom(type)) {
            return new ThrowableCodec(type);
        }
        return ClassTraits.isOpen(type) ? chooseForProgram(type, serializable) : chooseForJdk(type, serializable);
    }

    private static Codec chooseForJdk(Class<?> type, boolean serializable) {
        Codec codec = CollectionCodec.of(type);
        if (codec == null) {
            codec = JdkValueCodec.of(type);
        }
        if (codec != null) {
            return codec;
        }
        if (serializable) {
            return guarded(new OpaqueCodec(type, true));
        }
        String reason = ClassTraits.isJdk(type)
                ? "it is a JDK class that is not Serializable"
                : "it is not Serializable, and " + type.getModule() + " does not open its package";
        RefusingCodec refusing = new RefusingCodec(type, reason);
        return CollectionViews.isView(type) ? ReplacingCodec.bySnapshot(refusing) : refusing;
    }

    private static Codec chooseForProgram(Class<?> type, boolean serializable) {
        boolean external = Externalizable.class.isAssignableFrom(type) && !type.isRecord();
        Class<?> closed = external ? null : SerialClass.closedSuperclassWithState(type);
        if (closed != null && serializable) {
            Codec collection = CollectionSubclassCodec.ofSubclass(type, closed);
            return collection != null ? collection : guarded(new OpaqueCodec(type, true));
        }
        if (closed != null) {
            return new RefusingCodec(type, "its superclass " + closed.getName() + " is not Serializable");
        }
        SerialClass model = new SerialClass(type);
        Codec codec;
        if (type.isRecord()) {
            codec = new RecordCodec(model);
        } else if (model.constructor == null) {
            String needy = external ? "it is Externalizable" : "its first superclass that is not Serializable";
            String lack = external ? " and has no public" : " has no accessible";
            codec = new RefusingCodec(type, needy + lack + " constructor without parameters");
        } else {
            codec = model.hasHooks() ? new HookedCodec(model, model.describeLevels()) : new PlainCodec(model);
        }
        return model.writeReplace == null ? codec : guarded(ReplacingCodec.byHook(codec, model.writeReplace));
    }

    private static Codec guarded(Codec codec) {
        boolean wrappable =
                WrappedCollections.isCollection(codec.type) && SerialReflection.writeReplace(codec.type) != null;
        // A list's wrapper replaces itself by another wrapper, which is shown as a collection.
        return wrappable && !OpaqueCodec.isWrapper(codec.type) ? new WrappedCollections.CollectionGuard(codec) : codec;
    }
}
