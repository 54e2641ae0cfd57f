package jp.compiler.internal.weave.caching;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.weave.handles.TargetEffect;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides from the woven code which methods and paths can run on a cached copy. */
public final class ReadClassifier {
    private ReadClassifier() {}

    /** For an instance method, whose body has been woven. */
    public static TargetEffect of(WovenClass currentClass, MethodNode method) {
        MethodNode body = Objects.requireNonNull(
                ClassIndex.declared(currentClass.node, method.name, Abi.ownDescriptor(method.desc)));
        if (!isMarked(method) && !isGetter(body)) {
            return TargetEffect.WRITES;
        }
        CacheHazardFinder hazards = new CacheHazardFinder(currentClass);
        Set<CacheHazard> found = hazards.of(body);
        FieldInsnNode write = hazards.ownWrite();
        if (write != null) {
            AbstractInsnNode start = Stream.of(body.instructions.toArray())
                    .filter(node -> node.getOpcode() >= 0)
                    .findFirst()
                    .orElseThrow();
            currentClass.error(start, CompileError.READ_ONLY_CALLS_WRITER, method.name, write.name);
        }
        if (found.contains(CacheHazard.NEEDS_HOME)) {
            return TargetEffect.WRITES;
        }
        return isMarked(method) && found.contains(CacheHazard.USES_CLOSURES)
                ? TargetEffect.READS_WITH_CLOSURES
                : TargetEffect.READS;
    }

    private static boolean isMarked(MethodNode method) {
        return method.invisibleAnnotations != null
                && method.invisibleAnnotations.stream().anyMatch(mark -> mark.desc.equals("Ljp/lang/ReadOnly;"));
    }

    private static boolean isGetter(MethodNode body) {
        return Type.getReturnType(body.desc).getSort() != Type.VOID
                && body.instructions.size() > 0
                && CacheHazardFinder.loopsOf(body).isEmpty()
                && body.tryCatchBlocks.isEmpty()
                && Stream.of(body.instructions.toArray()).allMatch(ReadClassifier::onlyReads);
    }

    /** Whether an instruction of a getter or a path can run on a cached copy. */
    public static boolean onlyReads(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return JdkMethodEffects.isFunction(call.owner, call.name, call.desc)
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
