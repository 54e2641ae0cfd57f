package jp.compiler.internal.weave.sharing;

import java.io.File;
import java.util.Collections;
import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.SharedMarks;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackSpill;
import karmi.weaver.spi.link.BytecodeResolver;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Shares what one method stores in marked variables. A class file shows the marks of fields and parameters; those of local
 * variables come as {@code $share} marks. The value is shared where it is computed, before a path or a call could copy it.
 */
public final class SharedStoreWeaver {
    /** What the longest sequence here, that of a new matrix, needs. */
    private static final int EXTRA_STACK = 5;

    private final WovenClass currentClass;
    private final MemberResolver resolver;
    private final MethodNode method;
    private final InsnList code;

    public SharedStoreWeaver(WovenClass currentClass, MethodNode method) {
        this.currentClass = currentClass;
        this.resolver = currentClass.resolver;
        this.method = method;
        this.code = method.instructions;
    }

    /** The code that must start the method, which must still have its annotations and its line numbers. */
    public InsnList onEntry() {
        InsnList entry = new InsnList();
        if (!MethodNodes.hasCode(method)) {
            return entry;
        }
        Type[] types = Type.getArgumentTypes(method.desc);
        for (int parameter : SharedMarks.parametersOf(currentClass.node, method)) {
            int variable = MethodNodes.isStatic(method) ? 0 : 1;
            for (int i = 0; i < parameter; i++) {
                variable += types[i].getSize();
            }
            String site = siteOf(argumentOf(currentClass.node.name, method.name), MethodNodes.next(code.getFirst()));
            entry.add(share(new VarInsnNode(Opcodes.ALOAD, variable), site));
            method.maxStack += 2;
        }
        return entry;
    }

    /** Must come before the method's paths are found. */
    public void weave() {
        int size = code.size();
        for (AbstractInsnNode instruction : code.toArray()) {
            if (Abi.isMark(instruction, "$share")) {
                visitMark(instruction);
            } else if (instruction instanceof FieldInsnNode access && !access.owner.startsWith("java/")) {
                visitField(access);
            } else if (instruction instanceof MethodInsnNode call) {
                visitCall(call);
            }
        }
        method.maxStack += code.size() == size ? 0 : EXTRA_STACK;
    }

    private void visitMark(AbstractInsnNode mark) {
        AbstractInsnNode site = previous(mark);
        shareBefore(site, (String) ((LdcInsnNode) site).cst);
        code.remove(site);
        code.remove(mark);
    }

    private void visitField(FieldInsnNode access) {
        ClassIndex.Field field = resolver.index.field(access.owner, access.name, access.desc);
        if (field == null || !SharedMarks.isShared(field.owner(), field.node())) {
            return;
        }
        boolean stores = access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC;
        if (stores && !resolver.neverCopied(Type.getType(access.desc))) {
            // A path is recognized only if the instruction that keeps an assignment's value stays next to the store.
            boolean keepsValue = access.getPrevious().getOpcode() == Opcodes.DUP_X1;
            shareBefore(keepsValue ? access.getPrevious() : access, siteOf(access.name, access));
        }
        if (!SharedMarks.isChangingStatic(field.owner(), field.node())) {
            return;
        }
        if (resolver.index.isRemote(field.owner().name)) {
            code.insertBefore(access, MemberResolver.initialize(access.owner, field.owner().name));
        }
        // No other node sees what a plain class's initializer does to its own variables.
        boolean isPrivate = method.name.equals("<clinit>") && field.owner() == currentClass.node;
        if (AccessFlags.hasAny(field.node().access, Opcodes.ACC_VOLATILE) && !isPrivate) {
            visitVolatile(access, stores);
        }
    }

    private void visitVolatile(FieldInsnNode access, boolean stores) {
        if (stores) {
            // The read runs the class's initializer, which may throw or wait, before any node is held up.
            boolean wide = Type.getType(access.desc).getSize() == 2;
            code.insertBefore(
                    access,
                    MethodNodes.list(
                            new FieldInsnNode(Opcodes.GETSTATIC, access.owner, access.name, access.desc),
                            new InsnNode(wide ? Opcodes.POP2 : Opcodes.POP)));
        }
        code.insertBefore(access, Abi.SHARING.call(stores ? "beginVolatileWrite" : "awaitVolatileWrite"));
        code.insert(access, Abi.SHARING.call(stores ? "endVolatileWrite" : "awaitVolatileWrite"));
    }

    /** The callee shares too, but a remote {@code new}, a path or an aggregated call would have copied by then. */
    private void visitCall(MethodInsnNode call) {
        if (call.name.equals("<init>") && !resolver.index.isRemote(call.owner)) {
            return;
        }
        int[] marked = SharedMarks.parametersOf(resolver.index, call.owner, call.name, call.desc);
        if (marked.length == 0) {
            return;
        }
        List<Type> types = List.of(Type.getArgumentTypes(call.desc));
        StackSpill arguments = new StackSpill(method, types.subList(marked[0], types.size()));
        InsnList before = arguments.store();
        for (int parameter : marked) {
            before.add(share(
                    new VarInsnNode(Opcodes.ALOAD, arguments.variable(parameter - marked[0])),
                    siteOf(argumentOf(call.owner, call.name), call)));
        }
        before.add(arguments.load());
        code.insertBefore(call, before);
    }

    /** Shares the value that is on top of the stack before an instruction. */
    private void shareBefore(AbstractInsnNode user, String site) {
        AbstractInsnNode source = previous(user);
        if ((source.getOpcode() == Opcodes.DUP ? previous(source) : source) instanceof MultiANewArrayInsnNode matrix) {
            code.insertBefore(matrix, newMatrix(matrix, site));
            code.remove(matrix);
        }
        // The matrix may be only one of the branches that end here.
        code.insertBefore(user, share(new InsnNode(Opcodes.DUP), site));
    }

    private InsnList newMatrix(MultiANewArrayInsnNode matrix, String site) {
        StackSpill lengths = new StackSpill(method, Collections.nCopies(matrix.dims, Type.INT_TYPE));
        InsnList call = lengths.store();
        call.add(new LdcInsnNode(Type.getType(matrix.desc)));
        call.add(new LdcInsnNode(matrix.dims));
        call.add(new IntInsnNode(Opcodes.NEWARRAY, Opcodes.T_INT));
        for (int i = 0; i < matrix.dims; i++) {
            call.add(MethodNodes.list(
                    new InsnNode(Opcodes.DUP),
                    new LdcInsnNode(i),
                    new VarInsnNode(Opcodes.ILOAD, lengths.variable(i)),
                    new InsnNode(Opcodes.IASTORE)));
        }
        call.add(MethodNodes.list(
                new LdcInsnNode(site), Abi.SHARING.call("newArray"), new TypeInsnNode(Opcodes.CHECKCAST, matrix.desc)));
        return call;
    }

    private static InsnList share(AbstractInsnNode load, String site) {
        return MethodNodes.list(load, new LdcInsnNode(site), Abi.SHARING.call("share"));
    }

    private static AbstractInsnNode previous(AbstractInsnNode from) {
        AbstractInsnNode instruction = from.getPrevious();
        while (instruction.getOpcode() < 0 && instruction.getPrevious() != null) {
            instruction = instruction.getPrevious();
        }
        return instruction;
    }

    private static String argumentOf(String owner, String name) {
        String type = BytecodeResolver.shortName(owner);
        return "an argument of " + (name.equals("<init>") ? "new " + type : type + "." + name);
    }

    private String siteOf(String variable, AbstractInsnNode place) {
        int line = MethodNodes.lineOf(place);
        return variable + " (" + new File(currentClass.source.name()).getName() + (line > 0 ? ":" + line : "") + ")";
    }
}
