package karmi.weaver.spi.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds classes by internal name, and resolves their members as the JVM does. It loads no class. */
public final class ClassIndex {
    public static final String OBJECT = "java/lang/Object";

    /** A field and the class that declares it. */
    public record Field(ClassNode owner, FieldNode node) {}

    /** A method and the class that declares it. */
    public record Method(ClassNode owner, MethodNode node) {}

    private final Function<String, byte @Nullable []> classPath;
    private final @Nullable String remoteRoot;
    private final Attribute[] attributes;
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
    private final List<ClassNode> compiled = new ArrayList<>();

    /**
     * @param remoteRoot the superclass of all remote classes, in a language that has such
     * @param attributes the prototypes of that language's attributes
     */
    public ClassIndex(
            Function<String, byte @Nullable []> classPath, @Nullable String remoteRoot, Attribute... attributes) {
        this.remoteRoot = remoteRoot;
        this.attributes = attributes;
        this.classPath = classPath;
    }

    /** Adds a class that is being compiled. It hides one of the same name on the class path. */
    public void add(ClassNode node) {
        classes.put(node.name, Optional.of(node));
        compiled.add(node);
    }

    /** The classes that are being compiled and extend or implement this one. */
    public List<ClassNode> subtypesOf(ClassNode type) {
        return compiled.stream()
                .filter(node -> !node.equals(type) && supertypes(node.name).contains(type))
                .toList();
    }

    public @Nullable ClassNode find(String name) {
        return classes.computeIfAbsent(name, this::read).orElse(null);
    }

    private Optional<ClassNode> read(String name) {
        byte[] bytes = name.startsWith("[") ? null : classPath.apply(name);
        if (bytes == null) {
            return Optional.empty();
        }
        ClassNode node = new ClassNode();
        readerOf(bytes).accept(node, attributes, ClassReader.SKIP_CODE);
        return Optional.of(node);
    }

    /** A JDK newer than ASM has class files that ASM refuses for their version alone, so this changes the version. */
    public static ClassReader readerOf(byte[] bytes) {
        bytes[6] = 0;
        bytes[7] = (byte) Opcodes.V17;
        return new ClassReader(bytes);
    }

    /** A class and its superclasses, upwards. */
    public List<ClassNode> lineage(String name) {
        List<ClassNode> lineage = new ArrayList<>();
        for (ClassNode node = find(name); node != null; node = node.superName == null ? null : find(node.superName)) {
            lineage.add(node);
        }
        return lineage;
    }

    /** A class and all its supertypes, in the order of field resolution (JVMS 5.4.3.2). */
    public Set<ClassNode> supertypes(String name) {
        Set<ClassNode> all = new LinkedHashSet<>();
        for (ClassNode node : lineage(name)) {
            all.add(node);
            for (String implemented : node.interfaces) {
                all.addAll(supertypes(implemented));
            }
        }
        return all;
    }

    public boolean isRemote(String name) {
        return remoteRoot != null
                && !name.startsWith("java/")
                && lineage(name).stream().anyMatch(node -> node.name.equals(remoteRoot));
    }

    public boolean isRemote(Type type) {
        return type.getSort() == Type.OBJECT && isRemote(type.getInternalName());
    }

    public @Nullable Field field(String owner, String name, String descriptor) {
        for (ClassNode type : supertypes(owner)) {
            for (FieldNode field : type.fields) {
                if (field.name.equals(name) && field.desc.equals(descriptor)) {
                    return new Field(type, field);
                }
            }
        }
        return null;
    }

    /** Looks in a class and its superclasses, not in interfaces. */
    public @Nullable Method method(String owner, String name, String descriptor) {
        for (ClassNode type : lineage(owner)) {
            MethodNode method = declared(type, name, descriptor);
            if (method != null) {
                return new Method(type, method);
            }
        }
        return null;
    }

    public static @Nullable MethodNode declared(ClassNode type, String name, String descriptor) {
        for (MethodNode method : type.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return method;
            }
        }
        return null;
    }

    /** For stack map frames, where an interface counts as {@code Object}. */
    public String commonSuperclass(String first, String second) {
        List<ClassNode> others = lineage(second);
        return lineage(first).stream()
                .filter(others::contains)
                .map(node -> node.name)
                .findFirst()
                .orElse(OBJECT);
    }
}
