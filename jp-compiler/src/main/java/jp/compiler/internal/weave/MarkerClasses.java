package jp.compiler.internal.weave;

import java.util.List;
import java.util.stream.Stream;
import jp.spi.CompiledNames;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The empty classes whose presence on the class path or in a module turns the guards, caching and the checks of shared
 * arrays on. Classes, because looking
 * for any other resource opens every module of the JDK, and because whatever packs class files takes them along.
 */
final class MarkerClasses {
    private MarkerClasses() {}

    static List<String> neededBy(ClassNode node) {
        boolean marked = node.visibleAnnotations != null
                && node.visibleAnnotations.stream().anyMatch(mark -> mark.desc.equals("Ljp/lang/Cached;"));
        if (marked || uses(node, "setCached")) {
            return List.of(CompiledNames.MIGRATION_MARKER, CompiledNames.CACHING_MARKER);
        }
        return uses(node, "migrate") ? List.of(CompiledNames.MIGRATION_MARKER) : List.of();
    }

    /** Takes a class that is woven, since only then does every {@code @Shared} mark show as a call. */
    static boolean sharesArrays(ClassNode node) {
        return node.methods.stream()
                .flatMap(user -> Stream.of(user.instructions.toArray()))
                .anyMatch(instruction ->
                        instruction instanceof MethodInsnNode call && call.owner.equals("jp/gen/Sharing"));
    }

    private static boolean uses(ClassNode node, String method) {
        String wanted = "jp/lang/DistributedRuntime." + method;
        return node.methods.stream()
                .flatMap(user -> Stream.of(user.instructions.toArray()))
                .anyMatch(instruction -> names(instruction, wanted));
    }

    private static boolean names(AbstractInsnNode instruction, String wanted) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return Stream.of(site.bsmArgs)
                    .anyMatch(argument -> argument instanceof Handle method
                            && wanted.equals(method.getOwner() + "." + method.getName()));
        }
        return instruction instanceof MethodInsnNode call && wanted.equals(call.owner + "." + call.name);
    }

    static ClassNode create(String name, ClassNode user) {
        ClassNode node = new ClassNode();
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        node.visit(user.version, access, name.replace('.', '/'), null, ClassIndex.OBJECT, null);
        return node;
    }
}
