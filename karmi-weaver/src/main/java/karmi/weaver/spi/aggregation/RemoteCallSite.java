package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RuntimeClass;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * An instruction of woven code that may cost a round trip, and can travel with others.
 *
 * @param operands the types of what it takes, its target first
 * @param initializer the call that a static method's handle starts with
 */
record RemoteCallSite(
        MethodInsnNode instruction,
        Kind kind,
        String operation,
        String title,
        List<Type> operands,
        boolean quiet,
        @Nullable MethodInsnNode initializer) {

    enum Kind {
        OBJECT("isFar"),
        STATIC("areStaticsAway"),
        STUB("isStubAway");

        /** The method of the runtime that tells whether the call leaves this node. */
        final String test;

        Kind(String test) {
            this.test = test;
        }
    }

    private static final Set<String> COVER_REMOTE_EXCEPTION =
            Set.of("java/rmi/RemoteException", "java/io/IOException", "java/lang/Exception", "java/lang/Throwable");

    static @Nullable RemoteCallSite at(AggregatedClass currentClass, AbstractInsnNode instruction) {
        if (!(instruction instanceof MethodInsnNode call)
                || call.owner.startsWith("java/")
                || call.name.equals("<init>")) {
            return null;
        }
        AggregatedClass.GeneratedCall generated = currentClass.generatedCall(call);
        RemoteCallSite found = generated != null
                ? ofGenerated(call, generated)
                : call.getOpcode() == INVOKEINTERFACE
                        ? ofStub(currentClass.resolver().index, call)
                        : ofHandle(call, currentClass.handleCall(call));
        return found == null
                        || currentClass.resolver().inaccessible(List.of(found.result()), currentClass.node().name)
                                != null
                ? null
                : found;
    }

    private static @Nullable RemoteCallSite ofGenerated(MethodInsnNode call, AggregatedClass.GeneratedCall generated) {
        if (!(generated instanceof AggregatedClass.PathCall path)) {
            return null;
        }
        Kind kind = path.isStatic() ? Kind.STATIC : Kind.OBJECT;
        return new RemoteCallSite(call, kind, path.operation(), path.title(), path.operands(), path.quiet(), null);
    }

    private static @Nullable RemoteCallSite ofHandle(MethodInsnNode call, AggregatedClass.@Nullable HandleCall handle) {
        Kind kind = call.getOpcode() == INVOKESTATIC ? Kind.STATIC : Kind.OBJECT;
        return handle == null ? null : of(call, kind, handle.operation(), handle.owner(), handle.initializer());
    }

    private static @Nullable RemoteCallSite ofStub(ClassIndex index, MethodInsnNode call) {
        Set<ClassNode> types = index.supertypes(call.owner);
        if (types.stream().noneMatch(type -> type.name.equals("java/rmi/Remote"))
                || call.desc.contains(")Ljava/util/concurrent/")) {
            return null;
        }
        for (ClassNode type : types) {
            MethodNode method = ClassIndex.declared(type, call.name, call.desc);
            if (method != null && !Collections.disjoint(method.exceptions, COVER_REMOTE_EXCEPTION)) {
                return of(call, Kind.STUB, type.name.replace('/', '.') + "." + call.name + call.desc, type.name, null);
            }
        }
        return null;
    }

    private static RemoteCallSite of(
            MethodInsnNode call, Kind kind, String operation, String owner, @Nullable MethodInsnNode initializer) {
        List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
        if (kind != Kind.STATIC) {
            operands.add(0, Type.getObjectType(call.owner));
        }
        return new RemoteCallSite(
                call,
                kind,
                operation,
                BytecodeResolver.shortName(owner) + "." + call.name,
                operands,
                false,
                initializer);
    }

    Type result() {
        return Type.getReturnType(instruction.desc);
    }

    boolean isOnStub() {
        return kind == Kind.STUB;
    }

    /** How many of the operands are its target. */
    int targets() {
        return kind == Kind.STATIC ? 0 : 1;
    }

    List<Type> arguments() {
        return operands.subList(targets(), operands.size());
    }

    int flags() {
        return ScriptTerm.ASKED
                | ScriptTerm.PRIVATE
                | (quiet ? ScriptTerm.QUIET : 0)
                | (kind == Kind.STATIC ? ScriptTerm.STATIC : 0);
    }

    List<String> texts() {
        String signature = Stream.concat(arguments().stream(), Stream.of(result()))
                .map(type -> String.valueOf(DraftTerm.letterOf(type)))
                .collect(Collectors.joining());
        return List.of(operation, signature, title);
    }

    /** Jumps if the call leaves this node. Its target, if it has one, is on top of the stack and stays there. */
    InsnList ifAway(RuntimeClass runtime, LabelNode target) {
        return ifAway(runtime, kind.test, target);
    }

    /** As {@link #ifAway}, for a call that no cached copy can serve. */
    InsnList ifWrittenAway(RuntimeClass runtime, LabelNode target) {
        return ifAway(runtime, kind == Kind.OBJECT ? "isAway" : kind.test, target);
    }

    private InsnList ifAway(RuntimeClass runtime, String test, LabelNode target) {
        InsnList code = kind == Kind.STATIC ? new InsnList() : MethodNodes.list(new InsnNode(DUP));
        code.add(MethodNodes.list(runtime.call(test), new JumpInsnNode(IFNE, target)));
        return code;
    }
}
