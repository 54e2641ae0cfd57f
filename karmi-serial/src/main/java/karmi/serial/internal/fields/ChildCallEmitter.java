package karmi.serial.internal.fields;

import static karmi.serial.internal.fields.CodecCompiler.BUDGET;
import static karmi.serial.internal.fields.CodecCompiler.CHILD;
import static karmi.serial.internal.fields.CodecCompiler.FIRST_FREE;
import static karmi.serial.internal.fields.CodecCompiler.TRAVERSAL;

import java.lang.reflect.Modifier;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.IdentityTable;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CodecCache;
import karmi.serial.internal.graph.CompiledCodec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.TreeCopier;
import karmi.serial.internal.graph.WrappedCollections;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.wire.WireInput;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the step from an object to the child in one of its fields.
 *
 * <p>Where the child has generated code too, the call to it stands in the parent's own code. The JIT then keeps a
 * profile for each field, and since most fields only ever hold one class, it calls or inlines that code directly.
 */
final class ChildCallEmitter {
    private static final int DIRECT = FIRST_FREE - 2;
    private static final int SCRATCH = FIRST_FREE - 1;

    /** More would make a method too large for the JIT. */
    private static final int MAX_DIRECT_FIELDS = 16;

    private final Class<?> own;
    private final boolean roomy;

    ChildCallEmitter(FieldLayout layout) {
        own = layout.model.type;
        roomy = layout.references.length <= MAX_DIRECT_FIELDS;
    }

    private boolean isDirect(SerialField field) {
        Class<?> type = field.type;
        boolean jdkValue = ClassTraits.isJdk(type) && Modifier.isFinal(type.getModifiers());
        return roomy && !type.isArray() && !type.isEnum() && !jdkValue && !WrappedCollections.isCollection(type);
    }

    private boolean mayHoldOwnClass(SerialField field) {
        return field.type.isAssignableFrom(own);
    }

    /** Writes the local {@code CHILD}, and jumps to the label unless it is unfinished. */
    void write(CodecMethodWriter code, SerialField field, boolean tagged, Label done) {
        if (tagged && isDirect(field)) {
            Label general = new Label();
            Label present = new Label();
            Label unfinished = new Label();
            code.jumpIf(Opcodes.IFNONNULL, CHILD, present);
            code.load(TRAVERSAL);
            code.call(GraphWriter.class, "writeNull", void.class);
            code.visitJumpInsn(Opcodes.GOTO, done);
            code.visitLabel(present);
            requireBudget(code, general);
            if (mayHoldOwnClass(field)) {
                Label other = new Label();
                requireOwnClass(code, other);
                code.load(0);
                loadTraversalAndChild(code);
                loadBudgetOfChild(code);
                code.load(int.class, CodecCompiler.TAG);
                writeTagged(code, done, unfinished);
                code.visitLabel(other);
            }
            loadTraversalAndChild(code);
            code.call(GraphWriter.class, "entryOf", CodecCache.Entry.class, Object.class);
            code.store(Object.class, SCRATCH);
            code.load(SCRATCH);
            code.getField(CodecCache.Entry.class, "direct", CompiledCodec.class);
            requireDirect(code, general);
            code.load(DIRECT);
            loadTraversalAndChild(code);
            loadBudgetOfChild(code);
            code.load(SCRATCH);
            code.getField(CodecCache.Entry.class, "tag", int.class);
            writeTagged(code, done, unfinished);
            code.visitLabel(general);
            writeInGeneral(code, done);
            code.visitLabel(unfinished);
        } else if (field.type == String.class) {
            loadTraversalAndChild(code);
            code.call(GraphWriter.class, "writePlain", void.class, Object.class);
            code.visitJumpInsn(Opcodes.GOTO, done);
        } else {
            writeInGeneral(code, done);
        }
    }

    private static void writeTagged(CodecMethodWriter code, Label done, Label unfinished) {
        code.call(
                CompiledCodec.class,
                "writeTagged",
                boolean.class,
                GraphWriter.class,
                Object.class,
                int.class,
                int.class);
        code.visitJumpInsn(Opcodes.IFNE, done);
        code.visitJumpInsn(Opcodes.GOTO, unfinished);
    }

    private static void writeInGeneral(CodecMethodWriter code, Label done) {
        loadTraversalAndChild(code);
        code.load(int.class, BUDGET);
        code.call(GraphWriter.class, "write", boolean.class, Object.class, int.class);
        code.visitJumpInsn(Opcodes.IFNE, done);
    }

    /** Leaves the child or a {@link Placeholder} in the local {@code CHILD}, where a copy has put the original. */
    void build(CodecMethodWriter code, SerialField field, boolean copying) {
        if (copying) {
            copy(code, field);
        } else if (isDirect(field)) {
            read(code);
        } else {
            code.load(TRAVERSAL);
            code.load(int.class, BUDGET);
            code.call(GraphReader.class, field.type == String.class ? "readText" : "read", Object.class, int.class);
            code.store(Object.class, CHILD);
        }
    }

    private static void read(CodecMethodWriter code) {
        Label general = new Label();
        Label done = new Label();
        code.visitInsn(Opcodes.ACONST_NULL);
        code.store(Object.class, CHILD);
        code.load(TRAVERSAL);
        code.getField(GraphReader.class, "in", WireInput.class);
        code.call(WireInput.class, "readVarint", int.class);
        code.store(int.class, SCRATCH);
        code.load(int.class, SCRATCH);
        code.visitJumpInsn(Opcodes.IFEQ, done);
        requireBudget(code, general);
        code.load(TRAVERSAL);
        code.load(int.class, SCRATCH);
        code.call(GraphReader.class, "direct", CompiledCodec.class, int.class);
        requireDirect(code, general);
        code.load(DIRECT);
        code.load(TRAVERSAL);
        loadBudgetOfChild(code);
        code.call(CompiledCodec.class, "read", Object.class, GraphReader.class, int.class);
        storeChild(code, done);
        code.visitLabel(general);
        code.load(TRAVERSAL);
        code.load(int.class, SCRATCH);
        code.load(int.class, BUDGET);
        code.call(GraphReader.class, "readTagged", Object.class, int.class, int.class);
        code.store(Object.class, CHILD);
        code.visitLabel(done);
    }

    private void copy(CodecMethodWriter code, SerialField field) {
        Label done = new Label();
        if (isDirect(field)) {
            Label general = new Label();
            Label fresh = new Label();
            Label known = new Label();
            code.jumpIf(Opcodes.IFNULL, CHILD, done);
            requireBudget(code, general);
            if (mayHoldOwnClass(field)) {
                Label other = new Label();
                requireOwnClass(code, other);
                code.load(0);
                code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(CompiledCodec.class));
                code.store(Object.class, DIRECT);
                code.visitJumpInsn(Opcodes.GOTO, known);
                code.visitLabel(other);
            }
            loadTraversalAndChild(code);
            code.call(GraphCopier.class, "direct", CompiledCodec.class, Object.class);
            requireDirect(code, general);
            code.visitLabel(known);
            code.load(TRAVERSAL);
            code.getField(GraphCopier.class, "seen", IdentityTable.class);
            code.load(CHILD);
            code.call(IdentityTable.class, "findOrAdd", int.class, Object.class);
            code.store(int.class, SCRATCH);
            code.load(int.class, SCRATCH);
            code.visitJumpInsn(Opcodes.IFLT, fresh);
            code.loadAssembly();
            code.load(int.class, SCRATCH);
            code.call(GraphAssembly.class, "lookUp", Object.class, int.class);
            storeChild(code, done);
            code.visitLabel(fresh);
            code.load(DIRECT);
            loadTraversalAndChild(code);
            loadBudgetOfChild(code);
            code.call(CompiledCodec.class, "copy", Object.class, GraphCopier.class, Object.class, int.class);
            storeChild(code, done);
            code.visitLabel(general);
        }
        loadTraversalAndChild(code);
        code.load(int.class, BUDGET);
        code.call(GraphCopier.class, "next", Object.class, Object.class, int.class);
        code.store(Object.class, CHILD);
        code.visitLabel(done);
    }

    /** Replaces the local {@code CHILD}, which is not null, by what a {@link TreeCopier} gives for it. */
    void copyTree(CodecMethodWriter code, SerialField field) {
        Label done = new Label();
        if (isDirect(field) && mayHoldOwnClass(field)) {
            Label other = new Label();
            requireOwnClass(code, other);
            code.load(0);
            loadTraversalAndChild(code);
            loadBudgetOfChild(code);
            code.call(CompiledCodec.class, "copyTree", Object.class, TreeCopier.class, Object.class, int.class);
            storeChild(code, done);
            code.visitLabel(other);
        }
        loadTraversalAndChild(code);
        loadBudgetOfChild(code);
        code.call(TreeCopier.class, "copy", Object.class, Object.class, int.class);
        code.store(Object.class, CHILD);
        code.visitLabel(done);
    }

    /** Stores the code on the stack, and jumps if there is none. */
    private static void requireDirect(CodecMethodWriter code, Label general) {
        code.store(Object.class, DIRECT);
        code.jumpIf(Opcodes.IFNULL, DIRECT, general);
    }

    /** In trees and lists a child is of its parent's class, and needs no look-up. */
    private static void requireOwnClass(CodecMethodWriter code, Label other) {
        code.load(CHILD);
        code.call(Object.class, "getClass", Class.class);
        code.loadOwner();
        code.getField(Codec.class, "unreplacedType", Class.class);
        code.visitJumpInsn(Opcodes.IF_ACMPNE, other);
    }

    private static void requireBudget(CodecMethodWriter code, Label general) {
        code.load(int.class, BUDGET);
        code.visitJumpInsn(Opcodes.IFEQ, general);
    }

    private static void storeChild(CodecMethodWriter code, Label done) {
        code.store(Object.class, CHILD);
        code.visitJumpInsn(Opcodes.GOTO, done);
    }

    private static void loadTraversalAndChild(CodecMethodWriter code) {
        code.load(TRAVERSAL);
        code.load(CHILD);
    }

    private static void loadBudgetOfChild(CodecMethodWriter code) {
        code.load(int.class, BUDGET);
        code.visitInsn(Opcodes.ICONST_M1);
        code.visitInsn(Opcodes.IADD);
    }
}
