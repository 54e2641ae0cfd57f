package karmi.serial.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Generates read and copy for a {@link PlainCodec}. At a {@link Marker}, the code hands over to its resume. */
final class PlainCompiler extends CodecCompiler {
    private static final int OBJECT = 3;
    private static final int CHILD = 4;
    private static final int BYTES = 5;
    private static final int OFFSET = 6;

    PlainCompiler(FieldLayout layout) {
        super(layout);
    }

    @Override
    void generateBuilders() throws IllegalAccessException {
        generate(method("read", Object.class, GraphReader.class), false);
        generate(method("copy", Object.class, GraphCopier.class, Object.class), true);
        Code leaf = method("copyLeaf", Object.class, Object.class);
        allocate(leaf);
        for (int i = 0; i < layout.size(); i++) {
            copyField(leaf, layout.field(i), 1);
        }
        finish(leaf);
    }

    private void generate(Code code, boolean copying) throws IllegalAccessException {
        allocate(code);
        code.loadAssembly();
        code.load(OBJECT);
        code.call(Assembly.class, "add", Object.class, Object.class);
        code.visitInsn(Opcodes.POP);
        if (!copying) {
            takePrimitives(code, BYTES, OFFSET);
        }
        for (int i = 0; i < layout.primitives.length; i++) {
            if (copying) {
                copyField(code, layout.primitives[i], ORIGINAL);
            } else {
                MethodType setter = beginSet(code, layout.primitives[i]);
                readPrimitive(code, i, BYTES, OFFSET);
                code.invokeExact(setter);
            }
        }
        for (int i = 0; i < layout.references.length; i++) {
            if (copying && Codecs.holdsImmutable(layout.references[i].type)) {
                copyField(code, layout.references[i], ORIGINAL);
            } else {
                buildChild(code, i, copying);
            }
        }
        finish(code);
    }

    private void buildChild(Code code, int index, boolean copying) throws IllegalAccessException {
        SerialField field = layout.references[index];
        code.load(TRAVERSAL);
        if (copying) {
            get(code, field, ORIGINAL);
        }
        nextChild(code, field, copying);
        code.store(Object.class, CHILD);
        Label present = new Label();
        code.jumpUnlessMarker(CHILD, present);
        code.loadOwner();
        code.load(TRAVERSAL);
        code.load(OBJECT);
        code.loadOriginal(copying);
        code.push(index);
        code.load(CHILD);
        code.call(
                Codec.class,
                "resume",
                Object.class,
                GraphBuilder.class,
                Object.class,
                Object.class,
                int.class,
                Object.class);
        code.returnObject();
        code.visitLabel(present);
        MethodType setter = beginSet(code, field);
        code.load(CHILD);
        code.invokeExact(setter);
    }

    private void allocate(Code code) {
        loadConstant(code, Objects.requireNonNull(layout.model.constructor));
        code.callStatic(SerialClass.class, "allocate", Object.class, Constructor.class);
        code.store(Object.class, OBJECT);
    }

    private void copyField(Code code, SerialField field, int original) throws IllegalAccessException {
        MethodType setter = beginSet(code, field);
        get(code, field, original);
        code.invokeExact(setter);
    }

    /** Pushes a field's setter and the new object. The caller pushes the value and invokes the returned type. */
    private MethodType beginSet(Code code, SerialField field) throws IllegalAccessException {
        MethodHandle setter = MethodHandles.lookup().unreflectSetter(field.storage);
        loadConstant(code, setter.asType(setter.type().erase()));
        code.load(OBJECT);
        return setter.type().erase();
    }

    private static void finish(Code code) {
        code.load(OBJECT);
        code.returnObject();
        code.end();
    }
}
