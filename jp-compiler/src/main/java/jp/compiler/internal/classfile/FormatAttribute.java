package jp.compiler.internal.classfile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.tree.ClassNode;

/**
 * The {@code JavaParty} attribute of a class that jpc compiled: the format version as a u2, then what later
 * compilations need and the members do not show. Strings are modified UTF-8, and lists start with a u2 count.
 */
public final class FormatAttribute extends Attribute {
    public static final String REMOTE_OBJECT = "jp/lang/RemoteObject";

    private static final FormatAttribute PROTOTYPE = new FormatAttribute(0, List.of(), Map.of());

    private final int format;
    private final List<String> staticFinals;
    private final Map<String, List<String>> constructorParameters;

    /**
     * @param staticFinals the static variables that lost {@code final}, so that the runtime can initialize them
     * @param constructorParameters names by the constructor's key
     */
    public FormatAttribute(int format, List<String> staticFinals, Map<String, List<String>> constructorParameters) {
        super("JavaParty");
        this.format = format;
        this.staticFinals = staticFinals;
        this.constructorParameters = new TreeMap<>(constructorParameters);
    }

    /** Null unless jpc compiled the class. */
    public static @Nullable FormatAttribute of(@Nullable ClassNode node) {
        if (node != null && node.attrs != null) {
            for (Attribute attribute : node.attrs) {
                if (attribute instanceof FormatAttribute format) {
                    return format;
                }
            }
        }
        return null;
    }

    /** An index that knows remote classes, and reads this attribute. */
    public static ClassIndex indexOf(Function<String, byte @Nullable []> classPath) {
        return new ClassIndex(classPath, REMOTE_OBJECT, PROTOTYPE);
    }

    public int format() {
        return format;
    }

    public boolean wasFinal(String field) {
        return staticFinals.contains(field);
    }

    public List<String> parametersOf(String constructor) {
        return constructorParameters.getOrDefault(constructor, List.of());
    }

    @Override
    protected Attribute read(ClassReader reader, int offset, int length, char[] buffer, int code, Label[] labels) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(reader.readBytes(offset, length)))) {
            int found = in.readUnsignedShort();
            if (found != Companion.FORMAT) {
                return new FormatAttribute(found, List.of(), Map.of());
            }
            List<String> finals = readList(in);
            Map<String, List<String>> parameters = new TreeMap<>();
            for (String constructor : readList(in)) {
                parameters.put(constructor, readList(in));
            }
            return new FormatAttribute(found, finals, parameters);
        } catch (IOException e) {
            throw new UncheckedIOException("The class file of " + reader.getClassName() + " is damaged", e);
        }
    }

    @Override
    protected ByteVector write(ClassWriter writer, byte[] code, int codeLength, int maxStack, int maxLocals) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeShort(format);
            writeList(out, staticFinals);
            writeList(out, List.copyOf(constructorParameters.keySet()));
            for (List<String> names : constructorParameters.values()) {
                writeList(out, names);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ByteVector().putByteArray(bytes.toByteArray(), 0, bytes.size());
    }

    private static List<String> readList(DataInputStream in) throws IOException {
        List<String> list = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            list.add(in.readUTF());
        }
        return list;
    }

    private static void writeList(DataOutputStream out, List<String> list) throws IOException {
        out.writeShort(list.size());
        for (String item : list) {
            out.writeUTF(item);
        }
    }
}
