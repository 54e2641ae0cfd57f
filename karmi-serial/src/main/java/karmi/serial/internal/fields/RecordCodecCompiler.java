package karmi.serial.internal.fields;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.wire.PrimitiveKind;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates read and copy for a {@link RecordCodec}. The components stay in locals, unless the record has to wait: the
 * code then boxes them and hands over to {@link RecordCodec#takeOver}.
 */
final class RecordCodecCompiler extends CodecCompiler {
    private static final int HANDLE = FIRST_FREE;
    private static final int MARK = FIRST_FREE + 1;
    private static final int INDEX = FIRST_FREE + 2;
    private static final int FIRST_PART = FIRST_FREE + 3;

    private final RecordCodec codec;

    RecordCodecCompiler(RecordCodec codec) {
        super(codec.layout);
        this.codec = codec;
    }

    @Override
    void generateBuilders() throws IllegalAccessException {
        generate(builder(false), false);
        generate(builder(true), true);
    }

    /** Every part gets room for a long. */
    private static int localOf(int part) {
        return FIRST_PART + 2 * part;
    }

    private void generate(CodecMethodWriter code, boolean copying) throws IllegalAccessException {
        code.loadAssembly();
        code.call(GraphAssembly.class, "reserve", int.class);
        code.store(int.class, HANDLE);
        loadDeferrals(code);
        code.store(int.class, MARK);
        code.visitInsn(Opcodes.ACONST_NULL);
        code.store(Object.class, CHILD);
        if (!copying) {
            takePrimitives(code);
        }
        for (int i = 0; i < layout.size(); i++) {
            if (copying) {
                get(code, layout.field(i), ORIGINAL);
            } else if (i < layout.primitives.length) {
                readPrimitive(code, i);
            } else {
                code.visitInsn(Opcodes.ACONST_NULL);
            }
            code.store(erased(layout.field(i)), localOf(i));
        }
        Label wait = new Label();
        for (int i = layout.primitives.length; i < layout.size(); i++) {
            if (!copying || !ClassTraits.holdsImmutable(layout.field(i).type)) {
                buildChild(code, i, copying, wait);
            }
        }
        code.push(-1);
        code.store(int.class, INDEX);
        loadDeferrals(code);
        code.load(int.class, MARK);
        code.visitJumpInsn(Opcodes.IF_ICMPNE, wait);
        if (copying && !codec.hasHook()) {
            keepIfUnchanged(code);
        }
        construct(code);
        code.visitLabel(wait);
        handOver(code, copying);
        code.end();
    }

    private void buildChild(CodecMethodWriter code, int part, boolean copying, Label wait) {
        if (copying) {
            code.load(localOf(part));
            code.store(Object.class, CHILD);
        }
        children.build(code, layout.field(part), copying);
        Label present = new Label();
        code.jumpUnlessPlaceholder(CHILD, present);
        code.push(part);
        code.store(int.class, INDEX);
        code.visitJumpInsn(Opcodes.GOTO, wait);
        code.visitLabel(present);
        code.load(CHILD);
        code.store(Object.class, localOf(part));
    }

    private void keepIfUnchanged(CodecMethodWriter code) throws IllegalAccessException {
        Label changed = new Label();
        for (int i = layout.primitives.length; i < layout.size(); i++) {
            get(code, layout.field(i), ORIGINAL);
            code.load(localOf(i));
            code.visitJumpInsn(Opcodes.IF_ACMPNE, changed);
        }
        defineAndReturn(code, ORIGINAL);
        code.visitLabel(changed);
    }

    private void construct(CodecMethodWriter code) throws IllegalAccessException {
        Label start = new Label();
        Label end = new Label();
        Label failed = new Label();
        code.visitTryCatchBlock(start, end, failed, "java/lang/Throwable");
        code.visitLabel(start);
        loadCodec(code);
        MethodHandle constructor = MethodHandles.lookup().unreflectConstructor(codec.constructor);
        MethodType type = constructor.type().erase();
        loadConstant(code, constructor.asType(type));
        for (int part : codec.partOfParameter) {
            code.load(erased(layout.field(part)), localOf(part));
        }
        code.invokeExact(type);
        if (layout.model.readResolve != null) {
            code.call(RecordCodec.class, "resolve", Object.class, Object.class);
        } else {
            code.visitInsn(Opcodes.SWAP);
            code.visitInsn(Opcodes.POP);
        }
        code.visitLabel(end);
        code.store(Object.class, CHILD);
        defineAndReturn(code, CHILD);
        code.visitLabel(failed);
        loadCodec(code);
        code.visitInsn(Opcodes.SWAP);
        code.loadAssembly();
        code.load(int.class, HANDLE);
        code.call(
                RecordCodec.class, "constructorFailed", Object.class, Throwable.class, GraphAssembly.class, int.class);
        code.returnObject();
    }

    private void handOver(CodecMethodWriter code, boolean copying) {
        code.storeBudget();
        loadCodec(code);
        code.load(TRAVERSAL);
        code.push(layout.size());
        code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
        for (int i = 0; i < layout.size(); i++) {
            PrimitiveKind primitive = layout.field(i).primitive;
            code.visitInsn(Opcodes.DUP);
            code.push(i);
            code.load(erased(layout.field(i)), localOf(i));
            if (primitive != null) {
                code.callStatic(primitive.box, "valueOf", primitive.box, primitive.type);
            }
            code.visitInsn(Opcodes.AASTORE);
        }
        code.load(int.class, HANDLE);
        code.load(int.class, MARK);
        code.loadOriginal(copying);
        code.load(int.class, INDEX);
        code.load(CHILD);
        code.call(
                RecordCodec.class,
                "takeOver",
                Object.class,
                GraphBuilder.class,
                Object[].class,
                int.class,
                int.class,
                Object.class,
                int.class,
                Object.class);
        code.returnObject();
    }

    private static void defineAndReturn(CodecMethodWriter code, int local) {
        code.loadAssembly();
        code.load(int.class, HANDLE);
        code.load(local);
        code.call(GraphAssembly.class, "define", Object.class, int.class, Object.class);
        code.returnObject();
    }

    private static void loadDeferrals(CodecMethodWriter code) {
        code.loadAssembly();
        code.getField(GraphAssembly.class, "deferrals", int.class);
    }

    private static void loadCodec(CodecMethodWriter code) {
        code.loadOwner();
        code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(RecordCodec.class));
    }
}
