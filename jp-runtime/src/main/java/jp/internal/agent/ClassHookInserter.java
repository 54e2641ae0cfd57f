package jp.internal.agent;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.gen.Companion;
import jp.internal.checks.insert.CheckInserter;
import jp.internal.checks.insert.LoaderClasses;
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

    /** By target and descriptor. The first pass finds them all. */
    private final Map<String, Bridge> bridges;

    /** Null unless the job shares arrays. */
    final @Nullable LoaderClasses sharing;

    private ClassHookInserter(
            ClassFileSummary file,
            RemoteClassLookup hierarchy,
            @Nullable LoaderClasses sharing,
            @Nullable ClassHookInserter trial,
            @Nullable ClassWriter writer) {
        super(Opcodes.ASM9, writer);
        this.file = file;
        this.hierarchy = hierarchy;
        this.sharing = sharing;
        this.changed = trial == null ? new HashSet<>() : trial.changed;
        this.variableCounts = trial == null ? new HashMap<>() : trial.variableCounts;
        this.bridges = trial == null ? new LinkedHashMap<>() : trial.bridges;
    }

    /** Gives null if the class stays as it is. */
    static byte @Nullable [] rewrite(
            ClassFileSummary file, RemoteClassLookup hierarchy, @Nullable LoaderClasses sharing) {
        ClassHookInserter trial = new ClassHookInserter(file, hierarchy, sharing, null, null);
        file.reader.accept(trial, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        if (trial.changed.isEmpty()) {
            return null;
        }
        ClassWriter writer = new ClassWriter(file.reader, ClassWriter.COMPUTE_MAXS);
        file.reader.accept(new ClassHookInserter(file, hierarchy, sharing, trial, writer), 0);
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
        if (writer != null && name.equals("$deserializeLambda$")) {
            writer = restoringTargets(writer);
        }
        return new MethodHookInserter(this, key, writer);
    }

    private MethodVisitor restoringTargets(MethodVisitor writer) {
        return new MethodVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visitCode() {
                super.visitCode();
                String hooks =
                        hookClass(Type.getInternalName(SerializedBridges.class), "original", SerializedBridges.HOOK);
                super.visitVarInsn(Opcodes.ALOAD, 0);
                for (Bridge bridge : bridges.values()) {
                    Handle target = bridge.target;
                    super.visitLdcInsn(Type.getObjectType(file.name));
                    for (Object constant : List.of(
                            bridge.bridge.getName(),
                            target.getTag(),
                            target.getOwner(),
                            target.getName(),
                            target.getDesc())) {
                        super.visitLdcInsn(constant);
                    }
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, "original", SerializedBridges.HOOK, false);
                }
                super.visitVarInsn(Opcodes.ASTORE, 0);
            }
        };
    }

    /** Whether a method reference's call needs a hook or a check. */
    boolean needsBridge(Handle target) {
        int tag = target.getTag();
        if (tag < Opcodes.H_INVOKEVIRTUAL || tag == Opcodes.H_INVOKESPECIAL) {
            return false;
        }
        return Interception.of(target.getOwner(), target.getName(), target.getDesc(), file.isFromJpc) != null
                || (sharing != null && CheckInserter.needsChecks(target, file.reader, sharing));
    }

    /** Gives the class through which this one calls a hook. */
    String hookClass(String owner, String name, String descriptor) {
        return hierarchy.seesRuntime ? owner : HookBridges.bridgeFor(owner, name, descriptor);
    }

    /** @param captured the types of what the method reference captures, which a static method must take exactly */
    Handle bridgeTo(Handle target, Type[] captured) {
        boolean creates = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type[] parameters = MethodHookInserter.operandsOf(
                creates || target.getTag() == Opcodes.H_INVOKESTATIC, target.getOwner(), target.getDesc());
        System.arraycopy(captured, 0, parameters, 0, captured.length);
        String descriptor = Type.getMethodDescriptor(
                creates ? Type.getObjectType(target.getOwner()) : Type.getReturnType(target.getDesc()), parameters);
        String key = target.toString().concat(descriptor);
        Bridge known = bridges.get(key);
        if (known != null) {
            return known.bridge;
        }
        Handle bridge = new Handle(
                Opcodes.H_INVOKESTATIC,
                file.name,
                Companion.MEMBER_PREFIX.concat("bridge$").concat(Integer.toString(bridges.size())),
                descriptor,
                (file.reader.getAccess() & Opcodes.ACC_INTERFACE) != 0);
        bridges.put(key, new Bridge(bridge, target));
        return bridge;
    }

    @Override
    public void visitEnd() {
        for (Bridge bridge : bridges.values()) {
            write(bridge.bridge, bridge.target);
        }
        super.visitEnd();
    }

    private void write(Handle bridge, Handle target) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodVisitor code = visitMethod(access, bridge.getName(), bridge.getDesc(), null, null);
        code.visitCode();
        passOn(code, bridge.getDesc(), target);
    }

    /** Ends a static method of the descriptor {@code own} with a call that takes its parameters and gives its result. */
    static void passOn(MethodVisitor code, String own, Handle target) {
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        if (opcode == Opcodes.INVOKESPECIAL) {
            code.visitTypeInsn(Opcodes.NEW, target.getOwner());
            code.visitInsn(Opcodes.DUP);
        }
        int variables = 0;
        for (Type parameter : Type.getArgumentTypes(own)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), variables);
            variables += parameter.getSize();
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        code.visitInsn(Type.getReturnType(own).getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, variables);
        code.visitEnd();
    }
}
