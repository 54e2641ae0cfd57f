package jp.compiler.internal.weave;

import java.util.stream.Stream;
import jp.compiler.internal.classfile.ClassIndex;
import jp.internal.objects.Guard;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The empty class whose presence on the class path turns the guards on. A class, because looking for any other resource
 * opens every module of the JDK, and because whatever packs class files takes it along.
 */
final class MigrationMarker {
    private MigrationMarker() {}

    static boolean isNeededBy(ClassNode node) {
        return node.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .anyMatch(MigrationMarker::migrates);
    }

    private static boolean migrates(AbstractInsnNode instruction) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return Stream.of(site.bsmArgs)
                    .anyMatch(argument ->
                            argument instanceof Handle method && isMigrate(method.getOwner(), method.getName()));
        }
        return instruction instanceof MethodInsnNode call && isMigrate(call.owner, call.name);
    }

    private static boolean isMigrate(String owner, String name) {
        return name.equals("migrate") && owner.equals("jp/lang/DistributedRuntime");
    }

    static ClassNode create(ClassNode user) {
        ClassNode node = new ClassNode();
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        node.visit(user.version, access, Guard.MARKER.replace('.', '/'), null, ClassIndex.OBJECT, null);
        return node;
    }
}
