package jp.internal.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.gen.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites one class in two passes. The first writes nothing: it finds which methods change, and the first free
 * variable of each.
 */
final class ClassHookInserter extends ClassVisitor {
    /** A method that makes the call of a method reference, so that this is rewritten like any other. */
    private record Bridge(Handle bridge, Handle target) {}

    final ClassFileSummary file;
    final RemoteClassLookup hierarchy;

    /** A method is known by its name and descriptor. */
    final Set<String> changed;

    final Map<String, Integer> variableCounts;

    private final List<Bridge> bridges = new ArrayList<>();

    private ClassHookInserter(
            ClassFileSummary file,
            RemoteClassLookup hierarchy,
            Set<String> changed,
            Map<String, Integer> variableCounts,
            @Nullable ClassWriter writer) {
        super(Opcodes.ASM9, writer);
        this.file = file;
        this.hierarchy = hierarchy;
        this.changed = changed;
        this.variableCounts = variableCounts;
    }

    /** Gives null if the class stays as it is. */
    static byte @Nullable [] rewrite(ClassFileSummary file, RemoteClassLookup hierarchy) {
        ClassHookInserter trial = new ClassHookInserter(file, hierarchy, new HashSet<>(), new HashMap<>(), null);
        file.reader.accept(trial, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        if (trial.changed.isEmpty()) {
            return null;
        }
        ClassWriter writer = new ClassWriter(file.reader, ClassWriter.COMPUTE_MAXS);
        file.reader.accept(new ClassHookInserter(file, hierarchy, trial.changed, trial.variableCounts, writer), 0);
        return ClassFileSummary.withVersion(writer.toByteArray(), file.majorVersion);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
        String key = name.concat(descriptor);
        if (writer != null && !changed.contains(key)) {
            // ASM then copies the method without parsing it.
            return writer;
        }
        if (name.equals("<clinit>") && !file.name.contains(Companion.SUFFIX)) {
            changed.add(key);
            writer = new InitializerHookInserter(this, writer);
        }
        return new MethodHookInserter(this, key, writer);
    }

    /** Gives the class through which this one calls a hook. */
    String hookClass(String owner, String name, String descriptor) {
        return hierarchy.seesRuntime ? owner : HookBridges.bridgeFor(owner, name, descriptor);
    }

    /** @param captured the types of what the method reference captures, which a static method must take exactly */
    Handle bridgeTo(Handle target, Type[] captured) {
        Type[] parameters = MethodHookInserter.operandsOf(
                target.getTag() == Opcodes.H_INVOKESTATIC, target.getOwner(), target.getDesc());
        System.arraycopy(captured, 0, parameters, 0, captured.length);
        Handle bridge = new Handle(
                Opcodes.H_INVOKESTATIC,
                file.name,
                Companion.MEMBER_PREFIX.concat("bridge$").concat(Integer.toString(bridges.size())),
                Type.getMethodDescriptor(Type.getReturnType(target.getDesc()), parameters),
                (file.reader.getAccess() & Opcodes.ACC_INTERFACE) != 0);
        bridges.add(new Bridge(bridge, target));
        return bridge;
    }

    @Override
    public void visitEnd() {
        for (Bridge bridge : bridges) {
            write(bridge.bridge, bridge.target);
        }
        super.visitEnd();
    }

    private void write(Handle bridge, Handle target) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodVisitor code = visitMethod(access, bridge.getName(), bridge.getDesc(), null, null);
        code.visitCode();
        int opcode = target.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
        passOn(code, bridge.getDesc(), opcode, target.getOwner(), target.getName(), target.getDesc());
    }

    /** Ends a static method of the descriptor {@code own} with a call that takes its parameters and gives its result. */
    static void passOn(MethodVisitor code, String own, int opcode, String owner, String name, String descriptor) {
        int variables = 0;
        for (Type parameter : Type.getArgumentTypes(own)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), variables);
            variables += parameter.getSize();
        }
        code.visitMethodInsn(opcode, owner, name, descriptor, false);
        code.visitInsn(Type.getReturnType(own).getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, variables);
        code.visitEnd();
    }
}
