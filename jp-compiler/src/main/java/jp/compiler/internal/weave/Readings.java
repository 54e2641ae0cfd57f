package jp.compiler.internal.weave;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jp.compiler.internal.classfile.ClassIndex;
import jp.compiler.internal.text.Problem;
import karmi.reference.internal.runs.Harmless;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides from the woven code which methods and paths can run on a cached copy. */
final class Readings {
    private Readings() {}

    /** For an instance method, whose body has been woven. */
    static Effect of(Host host, MethodNode method) {
        MethodNode body =
                Objects.requireNonNull(ClassIndex.declared(host.node, method.name, Abi.ownDescriptor(method.desc)));
        if (!isMarked(method) && !isGetter(body)) {
            return Effect.WRITES;
        }
        Traits traits = new Traits(host);
        Set<Trait> found = traits.of(body);
        FieldInsnNode write = traits.ownWrite();
        if (write != null) {
            AbstractInsnNode start = Stream.of(body.instructions.toArray())
                    .filter(node -> node.getOpcode() >= 0)
                    .findFirst()
                    .orElseThrow();
            host.error(start, Problem.READ_ONLY_CALLS_WRITER, method.name, write.name);
        }
        if (found.contains(Trait.NEEDS_HOME)) {
            return Effect.WRITES;
        }
        return isMarked(method) && found.contains(Trait.USES_CLOSURES) ? Effect.READS_WITH_CLOSURES : Effect.READS;
    }

    static Effect of(Segment path) {
        boolean reads = !path.pinsResult && path.moves.stream().allMatch(move -> onlyReads(move.instruction()));
        return reads ? Effect.READS : Effect.WRITES;
    }

    private static boolean isMarked(MethodNode method) {
        return method.invisibleAnnotations != null
                && method.invisibleAnnotations.stream().anyMatch(mark -> mark.desc.equals("Ljp/lang/ReadOnly;"));
    }

    private static boolean isGetter(MethodNode body) {
        return Type.getReturnType(body.desc).getSort() != Type.VOID
                && body.instructions.size() > 0
                && Traits.loopsOf(body).isEmpty()
                && body.tryCatchBlocks.isEmpty()
                && Stream.of(body.instructions.toArray()).allMatch(Readings::onlyReads);
    }

    private static boolean onlyReads(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Harmless.isFunction(call.owner, call.name, call.desc)
                    || Abi.isMark(call, "$slice")
                    || (Abi.CURSORS.declares(call) && call.name.equals("presence"));
        }
        int opcode = instruction.getOpcode();
        return opcode < Opcodes.IASTORE
                || (opcode > Opcodes.SASTORE && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.GETFIELD
                || opcode == Opcodes.ARRAYLENGTH
                || opcode == Opcodes.CHECKCAST
                || opcode == Opcodes.INSTANCEOF
                || opcode >= Opcodes.IFNULL;
    }
}
