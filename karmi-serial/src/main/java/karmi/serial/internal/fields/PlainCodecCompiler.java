package karmi.serial.internal.fields;

import java.lang.reflect.Constructor;
import java.util.Objects;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.graph.TreeCopier;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Generates read and copy for a {@link PlainCodec}. At a {@link Placeholder}, the code hands over to its resume. */
final class PlainCodecCompiler extends CodecCompiler {
    private static final int OBJECT = FIRST_FREE;

    PlainCodecCompiler(FieldLayout layout) {
        super(layout);
    }

    @Override
    void generateBuilders() throws IllegalAccessException {
        generate(builder(false), false);
        generate(builder(true), true);
        CodecMethodWriter leaf = method("copyLeaf", Object.class, Object.class);
        allocate(leaf);
        for (int i = 0; i < layout.size(); i++) {
            copyField(leaf, layout.field(i), 1);
        }
        finish(leaf);
        if (layout.model.allocatesQuietly()) {
            generateTreeCopy(method("copyTree", Object.class, TreeCopier.class, Object.class, int.class));
        }
    }

    private void generateTreeCopy(CodecMethodWriter code) throws IllegalAccessException {
        Label dropped = new Label();
        code.load(TRAVERSAL);
        code.load(ORIGINAL);
        code.load(int.class, BUDGET);
        code.call(TreeCopier.class, "admits", boolean.class, Object.class, int.class);
        code.visitJumpInsn(Opcodes.IFEQ, dropped);
        allocate(code);
        for (int i = 0; i < layout.size(); i++) {
            SerialField field = layout.field(i);
            if (field.primitive != null || ClassTraits.holdsImmutable(field.type)) {
                copyField(code, field, ORIGINAL);
                continue;
            }
            Label done = new Label();
            get(code, field, ORIGINAL);
            code.store(Object.class, CHILD);
            code.jumpIf(Opcodes.IFNULL, CHILD, done);
            children.copyTree(code, field);
            code.jumpIf(Opcodes.IFNULL, CHILD, dropped);
            beginSet(code, field, OBJECT);
            code.load(CHILD);
            endSet(code, field);
            code.visitLabel(done);
        }
        code.load(OBJECT);
        code.returnObject();
        code.visitLabel(dropped);
        code.visitInsn(Opcodes.ACONST_NULL);
        code.returnObject();
        code.end();
    }

    private void generate(CodecMethodWriter code, boolean copying) throws IllegalAccessException {
        allocate(code);
        code.loadAssembly();
        code.load(OBJECT);
        code.call(GraphAssembly.class, "add", Object.class, Object.class);
        code.visitInsn(Opcodes.POP);
        if (!copying) {
            takePrimitives(code);
        }
        for (int i = 0; i < layout.primitives.length; i++) {
            if (copying) {
                copyField(code, layout.primitives[i], ORIGINAL);
            } else {
                beginSet(code, layout.primitives[i], OBJECT);
                readPrimitive(code, i);
                endSet(code, layout.primitives[i]);
            }
        }
        for (int i = 0; i < layout.references.length; i++) {
            if (copying && ClassTraits.holdsImmutable(layout.references[i].type)) {
                copyField(code, layout.references[i], ORIGINAL);
            } else {
                buildChild(code, i, copying);
            }
        }
        finish(code);
    }

    private void buildChild(CodecMethodWriter code, int index, boolean copying) throws IllegalAccessException {
        SerialField field = layout.references[index];
        if (copying) {
            get(code, field, ORIGINAL);
            code.store(Object.class, CHILD);
        }
        children.build(code, field, copying);
        Label present = new Label();
        code.jumpUnlessPlaceholder(CHILD, present);
        code.storeBudget();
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
        beginSet(code, field, OBJECT);
        code.load(CHILD);
        endSet(code, field);
    }

    private void allocate(CodecMethodWriter code) {
        loadConstant(code, Objects.requireNonNull(layout.model.constructor));
        code.callStatic(SerialClass.class, "allocate", Object.class, Constructor.class);
        code.store(Object.class, OBJECT);
    }

    private void copyField(CodecMethodWriter code, SerialField field, int original) throws IllegalAccessException {
        beginSet(code, field, OBJECT);
        get(code, field, original);
        endSet(code, field);
    }

    private static void finish(CodecMethodWriter code) {
        code.load(OBJECT);
        code.returnObject();
        code.end();
    }
}
