package karmi.serial.internal.fields;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompiledCodec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.wire.LittleEndian;
import karmi.serial.internal.wire.WireInput;
import karmi.serial.internal.wire.WireOutput;
import karmi.serial.spi.FieldWrites;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates a {@link CompiledCodec}, with one straight run of code for each of write, read and copy.
 *
 * <p>The class is hidden, and reaches fields and constructors through handles in its own static final fields.
 * The JIT turns those into plain loads and stores. Unlike a nestmate, this works for final fields, a superclass's
 * private fields and any class loader. References are typed as {@code Object} throughout.
 */
abstract class CodecCompiler {
    static final String NAME = "karmi/serial/internal/fields/Generated";

    /** The locals of every generated method but the leaf copy. */
    static final int TRAVERSAL = 1;

    static final int ORIGINAL = 2;
    static final int BUDGET = 3;
    static final int TAG = 4;
    static final int CHILD = 5;
    static final int BYTES = 6;
    static final int OFFSET = 7;

    /** {@link ChildCallEmitter} has two locals after these. */
    static final int FIRST_FREE = 10;

    final FieldLayout layout;
    final ChildCallEmitter children;

    private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        /** A local that holds different classes on two paths is not used again as more than an object. */
        @Override
        protected String getCommonSuperClass(String first, String second) {
            return Type.getInternalName(Object.class);
        }
    };
    private final List<Object> constants = new ArrayList<>();
    private final Map<SerialField, VarHandle> variables = new HashMap<>();
    private final Map<SerialField, Object> setters = new HashMap<>();

    CodecCompiler(FieldLayout layout) {
        this.layout = layout;
        this.children = new ChildCallEmitter(layout);
    }

    static CompiledCodec compile(Codec codec, FieldLayout layout) {
        try {
            return (codec instanceof RecordCodec record
                            ? new RecordCodecCompiler(record)
                            : new PlainCodecCompiler(layout))
                    .define(codec);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("No codec could be generated for " + codec.type.getName(), e);
        }
    }

    /** Generates all methods but {@code write}. */
    abstract void generateBuilders() throws IllegalAccessException;

    private CompiledCodec define(Codec codec) throws ReflectiveOperationException {
        String parent = Type.getInternalName(CompiledCodec.class);
        file.visit(Opcodes.V17, ACC_FINAL, NAME, null, parent, null);
        CodecMethodWriter init = method("<init>", void.class, Codec.class);
        init.visitVarInsn(ALOAD, 0);
        init.visitVarInsn(ALOAD, 1);
        init.visitMethodInsn(
                INVOKESPECIAL, parent, "<init>", CodecMethodWriter.descriptor(void.class, Codec.class), false);
        init.visitInsn(RETURN);
        init.end();
        generateWrite(false);
        generateWrite(true);
        generateBuilders();
        generateConstants();
        Class<?> generated = MethodHandles.lookup()
                .defineHiddenClassWithClassData(file.toByteArray(), constants, true)
                .lookupClass();
        return (CompiledCodec) generated.getDeclaredConstructor(Codec.class).newInstance(codec);
    }

    /** Gives a generated class's initializer one of its constants. */
    static Object constant(MethodHandles.Lookup own, int index) throws IllegalAccessException {
        return MethodHandles.classDataAt(own, "_", Object.class, index);
    }

    private void generateConstants() {
        CodecMethodWriter code = new CodecMethodWriter(file.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null));
        for (int i = 0; i < constants.size(); i++) {
            Class<?> type = typeOf(constants.get(i));
            file.visitField(ACC_STATIC | ACC_FINAL, "c" + i, Type.getDescriptor(type), null, null);
            code.callStatic(MethodHandles.class, "lookup", MethodHandles.Lookup.class);
            code.push(i);
            code.callStatic(CodecCompiler.class, "constant", Object.class, MethodHandles.Lookup.class, int.class);
            code.visitTypeInsn(CHECKCAST, Type.getInternalName(type));
            code.visitFieldInsn(PUTSTATIC, NAME, "c" + i, Type.getDescriptor(type));
        }
        code.visitInsn(RETURN);
        code.end();
    }

    private static Class<?> typeOf(Object constant) {
        if (constant instanceof VarHandle) {
            return VarHandle.class;
        }
        return constant instanceof MethodHandle ? MethodHandle.class : Constructor.class;
    }

    private void generateWrite(boolean tagged) throws IllegalAccessException {
        CodecMethodWriter code = tagged
                ? method("writeTagged", boolean.class, GraphWriter.class, Object.class, int.class, int.class)
                : method("write", boolean.class, GraphWriter.class, Object.class, int.class);
        if (tagged) {
            Label fresh = new Label();
            code.load(TRAVERSAL);
            code.load(ORIGINAL);
            code.call(GraphWriter.class, "referIfSeen", boolean.class, Object.class);
            code.visitJumpInsn(Opcodes.IFEQ, fresh);
            code.push(1);
            code.visitInsn(Opcodes.IRETURN);
            code.visitLabel(fresh);
        }
        code.load(TRAVERSAL);
        code.getField(GraphWriter.class, "out", WireOutput.class);
        code.visitInsn(Opcodes.DUP);
        if (tagged) {
            code.load(int.class, TAG);
            code.push(primitiveBytes());
            code.call(WireOutput.class, "claimAfter", int.class, int.class, int.class);
        } else {
            code.push(primitiveBytes());
            code.call(WireOutput.class, "claim", int.class, int.class);
        }
        storeBytes(code, WireOutput.class);
        int at = 0;
        for (SerialField field : layout.primitives) {
            code.loadOffset(BYTES, OFFSET, at);
            get(code, field, ORIGINAL);
            code.callStatic(LittleEndian.class, "put", void.class, byte[].class, int.class, field.type);
            at += sizeOf(field);
        }
        for (int i = 0; i < layout.references.length; i++) {
            SerialField field = layout.references[i];
            get(code, field, ORIGINAL);
            code.store(Object.class, CHILD);
            Label done = new Label();
            children.write(code, field, tagged, done);
            if (i + 1 < layout.references.length) {
                code.load(TRAVERSAL);
                code.loadOwner();
                code.load(ORIGINAL);
                code.push(i + 1);
                code.call(GraphWriter.class, "suspend", boolean.class, Codec.class, Object.class, int.class);
            } else {
                code.push(0);
            }
            code.visitInsn(Opcodes.IRETURN);
            code.visitLabel(done);
        }
        code.push(1);
        code.visitInsn(Opcodes.IRETURN);
        code.end();
    }

    private int primitiveBytes() {
        int size = 0;
        for (SerialField primitive : layout.primitives) {
            size += sizeOf(primitive);
        }
        return size;
    }

    /** Takes the wire and an offset from the stack, and leaves its array and the offset in their locals. */
    private static void storeBytes(CodecMethodWriter code, Class<?> wire) {
        code.store(int.class, OFFSET);
        code.getField(wire, "bytes", byte[].class);
        code.store(Object.class, BYTES);
    }

    /** Makes one bounds check for all primitive fields. */
    final void takePrimitives(CodecMethodWriter code) {
        if (layout.primitives.length > 0) {
            code.load(TRAVERSAL);
            code.getField(GraphReader.class, "in", WireInput.class);
            code.visitInsn(Opcodes.DUP);
            code.push(primitiveBytes());
            code.call(WireInput.class, "take", int.class, int.class);
            storeBytes(code, WireInput.class);
        }
    }

    /** Pushes the primitive field with that index, after {@link #takePrimitives}. */
    final void readPrimitive(CodecMethodWriter code, int index) {
        int at = 0;
        for (int i = 0; i < index; i++) {
            at += sizeOf(layout.primitives[i]);
        }
        Class<?> type = layout.primitives[index].type;
        code.loadOffset(BYTES, OFFSET, at);
        code.callStatic(LittleEndian.class, type.getName() + "At", type, byte[].class, int.class);
    }

    private static int sizeOf(SerialField field) {
        return Objects.requireNonNull(field.primitive).size;
    }

    /** Starts {@code copy}, or {@code read} with its locals in the same places. */
    final CodecMethodWriter builder(boolean copying) {
        if (copying) {
            return method("copy", Object.class, GraphCopier.class, Object.class, int.class);
        }
        CodecMethodWriter code = method("read", Object.class, GraphReader.class, int.class);
        code.load(int.class, ORIGINAL);
        code.store(int.class, BUDGET);
        return code;
    }

    final CodecMethodWriter method(String name, Class<?> result, Class<?>... parameters) {
        return new CodecMethodWriter(
                file.visitMethod(ACC_PUBLIC, name, CodecMethodWriter.descriptor(result, parameters), null, null));
    }

    final void loadConstant(CodecMethodWriter code, Object constant) {
        if (!constants.contains(constant)) {
            constants.add(constant);
        }
        code.visitFieldInsn(GETSTATIC, NAME, "c" + constants.indexOf(constant), Type.getDescriptor(typeOf(constant)));
    }

    /** Pushes a field of the object in a local. */
    final void get(CodecMethodWriter code, SerialField field, int holder) throws IllegalAccessException {
        loadConstant(code, variableOf(field));
        code.load(holder);
        code.call(VarHandle.class, "get", erased(field), Object.class);
    }

    /** Pushes what sets a field, and the object in a local. The caller pushes the value and calls {@link #endSet}. */
    final void beginSet(CodecMethodWriter code, SerialField field, int holder) throws IllegalAccessException {
        if (isFinal(field) && !setters.containsKey(field)) {
            MethodHandle setter = FieldWrites.setter(Objects.requireNonNull(field.storage));
            setters.put(field, setter.asType(setter.type().erase()));
        }
        loadConstant(code, setters.getOrDefault(field, variableOf(field)));
        code.load(holder);
    }

    static void endSet(CodecMethodWriter code, SerialField field) {
        if (isFinal(field)) {
            code.invokeExact(MethodType.methodType(void.class, Object.class, erased(field)));
        } else {
            code.call(VarHandle.class, "set", void.class, Object.class, erased(field));
        }
    }

    private static boolean isFinal(SerialField field) {
        return Modifier.isFinal(Objects.requireNonNull(field.storage).getModifiers());
    }

    /** The JVM generates a class for each busy method handle, but none for a variable handle. */
    private Object variableOf(SerialField field) throws IllegalAccessException {
        VarHandle variable = variables.get(field);
        if (variable == null) {
            Field storage = Objects.requireNonNull(field.storage);
            variable = MethodHandles.privateLookupIn(storage.getDeclaringClass(), MethodHandles.lookup())
                    .unreflectVarHandle(storage);
            variables.put(field, variable);
        }
        return variable;
    }

    static Class<?> erased(SerialField field) {
        return field.primitive != null ? field.type : Object.class;
    }
}
