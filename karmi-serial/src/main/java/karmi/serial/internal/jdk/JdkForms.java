package karmi.serial.internal.jdk;

import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The closed list of JDK classes that are copied although they are not {@code Serializable}. */
public final class JdkForms {
    /** These and their nested classes are nothing but their fields. */
    private static final Set<String> PLAIN = Set.of(
            "java.lang.Runtime$Version",
            "java.nio.ByteOrder",
            "java.nio.charset.CodingErrorAction",
            "java.nio.file.attribute.FileTime",
            "java.time.format.DateTimeFormatter",
            "java.time.format.DateTimeFormatterBuilder",
            "java.time.format.DateTimeTextProvider",
            "java.time.format.DecimalStyle",
            "java.time.temporal.TemporalQueries",
            "java.util.Base64",
            "java.util.DoubleSummaryStatistics",
            "java.util.HexFormat",
            "java.util.IntSummaryStatistics",
            "java.util.LongSummaryStatistics",
            "java.util.SplittableRandom",
            "java.util.StringJoiner",
            "java.util.stream.Collectors$CollectorImpl");

    private JdkForms() {}

    /** Takes a class that is not {@code Serializable}. */
    public static @Nullable ValueForm of(Class<?> type) {
        if (type == LambdaForm.class) {
            return new LambdaForm(type);
        }
        // Not by class loader: the application's defines the generators of JDK 17.
        String module = Objects.requireNonNullElse(type.getModule().getName(), "");
        if (!(module.startsWith("java.") || module.startsWith("jdk.")) || Modifier.isAbstract(type.getModifiers())) {
            return null;
        } else if (type.isHidden()) {
            return LambdaForm.serves(type) ? new LambdaForm(type) : null;
        } else if (isPlain(type) || RandomGenerator.class.isAssignableFrom(type)) {
            return FieldForm.ofJdk(type);
        } else if (Buffer.class.isAssignableFrom(type)) {
            return new BufferForm(type);
        } else if (Path.class.isAssignableFrom(type) || Charset.class.isAssignableFrom(type)) {
            return new ByName(type);
        }
        return module.equals("java.logging") && LoggerForm.serves(type) ? new LoggerForm(type) : null;
    }

    private static boolean isPlain(Class<?> type) {
        return PLAIN.contains(type.getName())
                || PLAIN.contains(type.getNestHost().getName());
    }

    private record ByName(Class<?> type) implements ValueForm {
        @Override
        public boolean passesAsItIs() {
            return true;
        }

        @Override
        public Object[] split(Object value) {
            if (value instanceof Path path && !path.getFileSystem().equals(FileSystems.getDefault())) {
                throw new Unsupported("it belongs to a file system that is open on one node only");
            }
            return new Object[] {value.toString()};
        }

        @Override
        public Object create(@Nullable Object[] parts) {
            String name = (String) Objects.requireNonNull(parts[0]);
            return Path.class.isAssignableFrom(type) ? Path.of(name) : Charset.forName(name);
        }
    }
}
