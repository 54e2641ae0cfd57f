package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What code without checks does to the arrays that a call gives it. A method that is not listed here may keep them. */
final class ForeignCalls {
    /** Each has the hook of its name in {@code ForeignHooks}. */
    enum Use {
        READ("read"),
        READ_DEEP("readDeep"),
        WRITE("write"),
        UNCHECKED("useUnchecked"),
        KEEP_READING("keepReading"),
        KEEP("keep"),
        KEEP_DEEP("keepDeep"),
        REFLECTIVE("invoke"),
        DISPATCHED("dispatch"),
        ATOMIC("refuseAtomic");

        final String hook;

        Use(String hook) {
            this.hook = hook;
        }
    }

    /** What the operands after an array say about the part that is used. */
    enum Extent {
        WHOLE,
        FROM_TO,
        OFFSET_LENGTH,
        LENGTH,
        INDEX,
        /** As {@link #INDEX}, in a view that may take eight bytes as one element. */
        VIEW_INDEX,
        /** An offset, and a length that is the call's last operand. */
        COPY
    }

    /** @param operand its position, where a receiver counts too */
    record ArrayUse(int operand, Use use, Extent extent) {}

    private record Rule(String type, Use use, Extent extent) {}

    /** By the method's name. A rule holds for the subtypes of its type too. */
    private static final Map<String, List<Rule>> DURING_CALL = new HashMap<>();

    /** These look into an array that they get as an {@code Object}. The rest of the JDK only passes it around. */
    private static final List<String> LOOKING_INTO_OBJECTS = List.of(
            "java/awt/image/",
            "java/beans/",
            "java/lang/foreign/",
            "java/lang/invoke/",
            "java/lang/reflect/InvocationHandler",
            "java/text/Format",
            "java/text/MessageFormat",
            "javax/management/",
            "javax/script/",
            "javax/sql/");

    /** These give an array that their object goes on using. */
    private static final Set<String> EXPOSING =
            Set.of("array", "getData", "getBankData", "getDataStorage", "getBuffer", "getPixels");

    static {
        String arrays = "java/util/Arrays";
        add(Use.READ, Extent.FROM_TO, arrays, "binarySearch compare compareUnsigned copyOfRange equals mismatch");
        add(Use.READ, Extent.WHOLE, arrays, "hashCode toString");
        add(Use.READ, Extent.LENGTH, arrays, "copyOf");
        add(Use.READ_DEEP, Extent.WHOLE, arrays, "deepEquals deepHashCode deepToString");
        add(Use.WRITE, Extent.FROM_TO, arrays, "fill sort parallelSort parallelPrefix setAll parallelSetAll");
        add(Use.READ, Extent.WHOLE, "java/util/Objects", "hash");
        add(Use.READ, Extent.WHOLE, "java/util/Collections", "addAll");
        add(Use.READ, Extent.WHOLE, "java/util/Collection", "of");
        add(Use.WRITE, Extent.WHOLE, "java/util/Collection", "toArray");
        add(Use.READ, Extent.WHOLE, "java/util/BitSet", "valueOf");
        add(Use.WRITE, Extent.WHOLE, "java/util/random/RandomGenerator", "nextBytes");
        add(Use.READ, Extent.WHOLE, "java/util/Base64$Encoder", "encodeToString");
        add(Use.READ, Extent.WHOLE, "java/util/HexFormat", "formatHex");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/util/zip/Checksum", "update");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/lang/String", "<init> valueOf copyValueOf format formatted join");
        add(Use.WRITE, Extent.WHOLE, "java/lang/CharSequence", "getChars getBytes");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/lang/Appendable", "append insert write print println printf format");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/io/OutputStream", "write writeBytes");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/io/DataOutput", "write");
        add(Use.WRITE, Extent.OFFSET_LENGTH, "java/io/InputStream", "read readNBytes");
        add(Use.WRITE, Extent.OFFSET_LENGTH, "java/io/DataInput", "read readFully");
        add(Use.WRITE, Extent.OFFSET_LENGTH, "java/io/Reader", "read");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/nio/Buffer", "put");
        add(Use.WRITE, Extent.OFFSET_LENGTH, "java/nio/Buffer", "get");
        add(Use.READ, Extent.WHOLE, "java/nio/file/Files", "write");
        add(Use.READ, Extent.WHOLE, "java/math/BigInteger", "<init>");
        add(Use.READ, Extent.OFFSET_LENGTH, "java/security/MessageDigest", "update isEqual");
        add(Use.WRITE, Extent.OFFSET_LENGTH, "java/security/MessageDigest", "digest");
        add(Use.READ, Extent.WHOLE, "java/awt/image/BufferedImage", "setRGB");
        for (String type : new String[] {"Integer", "Long", "Reference"}) {
            add(
                    Use.READ,
                    Extent.WHOLE,
                    "java/util/concurrent/atomic/Atomic".concat(type).concat("Array"),
                    "<init>");
        }
    }

    private ForeignCalls() {}

    private static void add(Use use, Extent extent, String type, String names) {
        for (String name : names.split(" ", -1)) {
            DURING_CALL.putIfAbsent(name, new ArrayList<>());
            DURING_CALL.get(name).add(new Rule(type, use, extent));
        }
    }

    /** A call's receiver, if it has one, and its arguments. */
    static Type[] operandsOf(MethodInsnNode call) {
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            return Type.getArgumentTypes(call.desc);
        }
        String receiver = Type.getObjectType(call.owner).getDescriptor();
        return Type.getArgumentTypes("(".concat(receiver).concat(call.desc.substring(1)));
    }

    static boolean exposesArray(MethodInsnNode call) {
        return EXPOSING.contains(call.name)
                && LoaderClasses.isJdk(call.owner)
                && ArrayOperands.mayBeArray(Type.getReturnType(call.desc));
    }

    /** Empty if the call goes to code that has checks. */
    static List<ArrayUse> of(MethodInsnNode call, ProgramMembers members) {
        if (call.name.equals("clone") && call.owner.startsWith("[")) {
            return List.of(new ArrayUse(0, Use.READ, Extent.WHOLE));
        }
        Type[] operands = operandsOf(call);
        int first = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        List<ArrayUse> uses = new ArrayList<>();
        for (int i = first; i < operands.length; i++) {
            if (ArrayOperands.mayBeArray(operands[i])) {
                ArrayUse use = useOf(call, operands, i, members);
                if (use != null) {
                    uses.add(use);
                }
            }
        }
        return uses;
    }

    private static @Nullable ArrayUse useOf(MethodInsnNode call, Type[] operands, int i, ProgramMembers members) {
        boolean isArray = operands[i].getSort() == Type.ARRAY;
        if (call.owner.startsWith("jp/") || call.owner.startsWith("karmi/")) {
            // The product passes arrays on, but for collectives that work in place.
            boolean inPlace = call.owner.startsWith("jp/sync/")
                    && operands[i].getDescriptor().length() == 2;
            return inPlace ? new ArrayUse(i, Use.WRITE, Extent.WHOLE) : null;
        }
        ProgramMembers.Callee callee = members.method(call.owner, call.name, call.desc, false);
        MethodNode method = callee.method();
        String owner = callee.owner();
        if (method != null && (method.access & Opcodes.ACC_NATIVE) != 0) {
            return new ArrayUse(i, Use.KEEP_DEEP, Extent.WHOLE);
        }
        // Object has no such method, so an interface has, which may be the JDK's.
        boolean ofInterface = method == null && owner.equals(StackMaps.OBJECT);
        if (ofInterface && isArray && call.getOpcode() == Opcodes.INVOKESPECIAL) {
            return new ArrayUse(i, Use.KEEP_DEEP, Extent.WHOLE);
        }
        if (method != null || ofInterface) {
            boolean isOpen = method == null
                    || call.getOpcode() == Opcodes.INVOKEINTERFACE
                    || (method.access & Opcodes.ACC_ABSTRACT) != 0;
            return isOpen && isArray ? new ArrayUse(i, Use.DISPATCHED, Extent.WHOLE) : null;
        }
        ArrayUse special = reflectiveUse(owner, call.name, operands, i);
        if (special != null || !isArray) {
            return special;
        }
        for (Rule rule : DURING_CALL.getOrDefault(call.name, List.of())) {
            Class<?> type = LoaderClasses.jdkClass(rule.type);
            Class<?> actual = LoaderClasses.jdkClass(owner);
            if (type != null && actual != null && type.isAssignableFrom(actual)) {
                return new ArrayUse(i, rule.use, fits(rule.extent, operands, i) ? rule.extent : Extent.WHOLE);
            }
        }
        if (makesStream(call) && operands[i].getDescriptor().length() == 2) {
            return new ArrayUse(i, Use.KEEP_READING, Extent.WHOLE);
        }
        // A list or stream of rows gives them back to the program, and never looks into them.
        boolean deep = operands[i].getDimensions() > 1;
        return new ArrayUse(i, deep ? Use.KEEP_DEEP : Use.KEEP, Extent.WHOLE);
    }

    /** Whether the call makes a stream or spliterator, which reads its array later, but neither writes it nor gives it away. */
    private static boolean makesStream(MethodInsnNode call) {
        return switch (call.owner) {
            case "java/util/Arrays", "java/util/Spliterators" ->
                call.name.equals("stream") || call.name.equals("spliterator");
            default -> call.owner.startsWith("java/util/stream/") && call.name.equals("of");
        };
    }

    /** For the methods that take an array of any type. */
    private static @Nullable ArrayUse reflectiveUse(String owner, String name, Type[] operands, int i) {
        switch (owner) {
            case "java/lang/System" -> {
                return name.equals("arraycopy") ? new ArrayUse(i, i == 0 ? Use.READ : Use.WRITE, Extent.COPY) : null;
            }
            case "java/util/Objects" -> {
                return name.equals("deepEquals") ? new ArrayUse(i, Use.READ_DEEP, Extent.WHOLE) : null;
            }
            case "java/lang/reflect/Array" -> {
                boolean access = i == 0 && fits(Extent.INDEX, operands, i);
                return access ? new ArrayUse(i, name.startsWith("get") ? Use.READ : Use.WRITE, Extent.INDEX) : null;
            }
            case "java/lang/reflect/Method", "java/lang/reflect/Constructor" -> {
                return operands[i].getSort() == Type.ARRAY ? new ArrayUse(i, Use.REFLECTIVE, Extent.WHOLE) : null;
            }
            case "java/lang/invoke/VarHandle" -> {
                Use use = name.equals("get") ? Use.READ : name.equals("set") ? Use.WRITE : Use.ATOMIC;
                boolean indexed = operands.length > 2 && operands[2].getSort() == Type.INT;
                return i == 1 && operands.length > 2
                        ? new ArrayUse(i, use, indexed ? Extent.VIEW_INDEX : Extent.WHOLE)
                        : null;
            }
            case "sun/misc/Unsafe", "jdk/internal/misc/Unsafe" -> {
                boolean isBase = i + 1 < operands.length && operands[i + 1].getSort() == Type.LONG;
                boolean atomic = name.matches(".*(And|Volatile|Ordered|Acquire|Release|Opaque).*");
                return isBase ? new ArrayUse(i, atomic ? Use.ATOMIC : Use.UNCHECKED, Extent.WHOLE) : null;
            }
            default -> {
                for (String prefix : LOOKING_INTO_OBJECTS) {
                    if (owner.startsWith(prefix) && !name.equals("setRGB")) {
                        return new ArrayUse(i, Use.KEEP_DEEP, Extent.WHOLE);
                    }
                }
                return null;
            }
        }
    }

    /** Whether this overload has the operands of the extent. */
    private static boolean fits(Extent extent, Type[] operands, int array) {
        int ints = 0;
        while (array + ints + 1 < operands.length && operands[array + ints + 1].getSort() == Type.INT) {
            ints++;
        }
        return switch (extent) {
            case FROM_TO -> ints >= 2;
            case OFFSET_LENGTH -> ints == 2;
            default -> ints >= 1;
        };
    }
}
