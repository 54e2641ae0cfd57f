package karmi.serial.internal.jdkcodec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** A Serializable lambda, as the parts of its {@link SerializedLambda}, which it is rebuilt from once they exist. */
public final class LambdaCodec extends CompositeCodec {
    private static final int FIRST_CAPTURED = 9;

    private static final ClassValue<MethodHandle> WRITE_REPLACE = new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> type) {
            return Objects.requireNonNull(SerialReflection.writeReplace(type), "writeReplace");
        }
    };

    private static final MethodHandle READ_RESOLVE =
            Objects.requireNonNull(SerialReflection.readResolve(SerializedLambda.class));

    public LambdaCodec() {
        super(SerializedLambda.class, ValueTag.DESCRIBED, CONSTRUCTED);
    }

    @Override
    public @Nullable Object[] split(Object value) {
        SerializedLambda form;
        ClassLoader loader;
        if (value instanceof SerializedLambda given) {
            form = given;
            loader = Thread.currentThread().getContextClassLoader();
        } else {
            form = (SerializedLambda) call(WRITE_REPLACE.get(value.getClass()), value);
            loader = value.getClass().getClassLoader();
        }
        List<@Nullable Object> parts = new ArrayList<>();
        try {
            parts.add(Class.forName(form.getCapturingClass().replace('/', '.'), false, loader));
        } catch (ClassNotFoundException e) {
            throw new UncopyableException(value, "the class that made it cannot be found");
        }
        Collections.addAll(
                parts,
                form.getFunctionalInterfaceClass(),
                form.getFunctionalInterfaceMethodName(),
                form.getFunctionalInterfaceMethodSignature(),
                form.getImplMethodKind(),
                form.getImplClass(),
                form.getImplMethodName(),
                form.getImplMethodSignature(),
                form.getInstantiatedMethodType());
        for (int i = 0; i < form.getCapturedArgCount(); i++) {
            parts.add(form.getCapturedArg(i));
        }
        return parts.toArray();
    }

    @Override
    public Object create(PartialObject partial) {
        SerializedLambda form = new SerializedLambda(
                part(partial, 0, Class.class),
                part(partial, 1, String.class),
                part(partial, 2, String.class),
                part(partial, 3, String.class),
                part(partial, 4, Integer.class),
                part(partial, 5, String.class),
                part(partial, 6, String.class),
                part(partial, 7, String.class),
                part(partial, 8, String.class),
                Arrays.copyOfRange(partial.parts, FIRST_CAPTURED, partial.parts.length));
        return call(READ_RESOLVE, form);
    }

    private static Object call(MethodHandle hook, Object target) {
        try {
            return hook.invoke(target);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalArgumentException(e.toString(), e);
        }
    }

    @Override
    public boolean isPrimitivePart(int index) {
        return index < FIRST_CAPTURED;
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        Object[] parts = split(value);
        for (int i = FIRST_CAPTURED; i < parts.length; i++) {
            finder.child(".captured[" + (i - FIRST_CAPTURED) + "]", parts[i]);
        }
    }
}
