package karmi.reference.spi.analysis;

import java.util.Set;
import org.objectweb.asm.Type;

/** The methods of the JDK that the compiler and the servers know to run none of the program's code. Names are internal ones. */
public final class JdkMethodEffects {
    private static final String STRING = "java/lang/String";
    private static final String ARRAYS = "java/util/Arrays";

    private static final Set<String> VALUES = Set.of(
            STRING,
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Float",
            "java/lang/Double");

    private static final Set<String> OF_STRING = Set.of(
            "length",
            "isEmpty",
            "isBlank",
            "charAt",
            "substring",
            "trim",
            "strip",
            "indexOf",
            "lastIndexOf",
            "startsWith",
            "endsWith",
            "hashCode",
            "compareTo",
            "valueOf",
            "equalsIgnoreCase");

    /** These read system properties, or are random. */
    private static final Set<String> NO_FUNCTIONS = Set.of("getBoolean", "getInteger", "getLong", "random", "<init>");

    private static final Set<String> COMPUTING = Set.of(
            "java/lang/Object.<init>",
            "java/lang/Record.<init>",
            "java/lang/Enum.<init>",
            "java/lang/String.equals",
            "java/lang/String.toCharArray",
            "java/util/Objects.checkIndex");

    private static final Set<String> UNSYNCHRONIZED = Set.of(
            "java/lang/Math.random",
            "java/lang/System.arraycopy",
            "java/lang/System.nanoTime",
            "java/lang/System.currentTimeMillis");

    private JdkMethodEffects() {}

    /** Whether the class is a string or a box. */
    public static boolean isValue(String className) {
        return VALUES.contains(className);
    }

    /** Whether it gives a value that depends only on the values that it takes. */
    public static boolean isFunction(String owner, String name, String descriptor) {
        boolean known = owner.equals(STRING)
                ? OF_STRING.contains(name)
                : (isValue(owner) || owner.equals("java/lang/Math") || owner.equals("java/lang/StrictMath"))
                        && !NO_FUNCTIONS.contains(name);
        return known && takesOnly(descriptor, false) && isPlain(Type.getReturnType(descriptor), false);
    }

    /** Whether it changes nothing that was there before, and reads no more than an array that it is given. */
    public static boolean isPure(String owner, String name, String descriptor) {
        boolean exception = owner.startsWith("java/lang/") && (owner.endsWith("Exception") || owner.endsWith("Error"));
        return isFunction(owner, name, descriptor)
                || COMPUTING.contains(owner + "." + name)
                || (exception && name.equals("<init>") && takesOnly(descriptor, false))
                || (owner.startsWith("[") && name.equals("clone"))
                || (name.equals("requireNonNull")
                        && owner.equals("java/util/Objects")
                        && !descriptor.contains("Supplier"))
                || (isOnArrays(owner, descriptor) && (name.startsWith("copyOf") || name.equals("toString")));
    }

    /** Whether it neither synchronizes with another thread nor calls out. */
    public static boolean isQuiet(String owner, String name, String descriptor) {
        return isPure(owner, name, descriptor)
                || UNSYNCHRONIZED.contains(owner + "." + name)
                || (isOnArrays(owner, descriptor) && !name.startsWith("parallel") && !name.equals("stream"))
                || (owner.equals("java/lang/StringBuilder") && takesOnly(descriptor, true));
    }

    /** Whether an {@code invokedynamic} concatenates strings, boxes and primitives. */
    public static boolean isConcatenation(String bootstrapClass, String descriptor) {
        return bootstrapClass.equals("java/lang/invoke/StringConcatFactory") && takesOnly(descriptor, false);
    }

    private static boolean isOnArrays(String owner, String descriptor) {
        return owner.equals(ARRAYS) && takesOnly(descriptor, true);
    }

    private static boolean takesOnly(String descriptor, boolean arraysToo) {
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            if (!isPlain(parameter, arraysToo)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(Type type, boolean arraysToo) {
        return switch (type.getSort()) {
            case Type.OBJECT -> isValue(type.getInternalName());
            case Type.ARRAY -> arraysToo && type.getDescriptor().length() == 2;
            default -> true;
        };
    }
}
