package karmi.serial.internal.jdk;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * A lambda of the JDK's, such as what {@code Function.andThen} gives, as its {@link LambdaSites place} and what it
 * captured.
 */
final class LambdaForm implements ValueForm {
    private static final String INFIX = "$$Lambda";
    private static final int FIRST_CAPTURED = 2;

    private final Class<?> lambdaClass;
    private final List<Field> captures = new ArrayList<>();
    private volatile @Nullable String site;

    LambdaForm(Class<?> lambdaClass) {
        this.lambdaClass = lambdaClass;
        if (lambdaClass.isHidden()) {
            for (Field field : lambdaClass.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    captures.add(JdkAccess.open(field));
                }
            }
        }
    }

    static boolean serves(Class<?> hidden) {
        return hidden.getName().contains(INFIX) && isHost(hidden);
    }

    /** The packages whose public methods make functions out of values and other functions. */
    private static boolean isHost(Class<?> type) {
        return switch (type.getPackageName()) {
            case "java.util",
                    "java.util.function",
                    "java.util.regex",
                    "java.util.stream",
                    "java.time.format",
                    "java.time.temporal" -> true;
            default -> false;
        };
    }

    /** A lambda's own class has no name that another JVM knows. */
    @Override
    public Class<?> type() {
        return LambdaForm.class;
    }

    @Override
    public boolean passesAsItIs() {
        return captures.isEmpty();
    }

    @Override
    public @Nullable Object[] split(Object value) throws ReflectiveOperationException {
        String name = lambdaClass.getName();
        Class<?> host = Class.forName(name.substring(0, name.indexOf(INFIX)));
        if (site == null) {
            site = LambdaSites.of(host).find(lambdaClass, captures);
        }
        @Nullable Object[] parts = new Object[FIRST_CAPTURED + captures.size()];
        parts[0] = host;
        parts[1] = site;
        for (int i = 0; i < captures.size(); i++) {
            parts[FIRST_CAPTURED + i] = captures.get(i).get(value);
        }
        return parts;
    }

    @Override
    public Object create(@Nullable Object[] parts) throws ReflectiveOperationException {
        Class<?> host = (Class<?>) requireNonNull(parts[0]);
        if (!isHost(host)) {
            throw new Unsupported("the lambdas of " + host.getName() + " are not copied");
        }
        MethodHandle factory = LambdaSites.of(host).link((String) requireNonNull(parts[1]));
        try {
            return factory.invokeWithArguments(Arrays.copyOfRange(parts, FIRST_CAPTURED, parts.length));
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }
}
