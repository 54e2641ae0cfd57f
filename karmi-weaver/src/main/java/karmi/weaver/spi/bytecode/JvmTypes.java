package karmi.weaver.spi.bytecode;

import org.objectweb.asm.Type;

/** Tests and names the types of values. */
public final class JvmTypes {
    public static final Type OBJECT = Type.getType(Object.class);

    private JvmTypes() {}

    /** What ends the name of a runtime's method that reads or writes a type. */
    public static String valueSuffix(Type type) {
        if (isReference(type)) {
            return "Object";
        }
        String name = type.getClassName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    public static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }

    /** The type of an array's elements, or {@code Object} if the type is no array. */
    public static Type elementOf(Type array) {
        return array.getSort() == Type.ARRAY
                ? Type.getType(array.getDescriptor().substring(1))
                : OBJECT;
    }
}
