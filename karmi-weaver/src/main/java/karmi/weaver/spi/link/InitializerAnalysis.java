package karmi.weaver.spi.link;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.List;
import karmi.serial.spi.ProductClasses;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Tells which instructions may run a static initializer of the program's, whose effects must keep their place. */
public final class InitializerAnalysis {
    private final BytecodeResolver resolver;

    InitializerAnalysis(BytecodeResolver resolver) {
        this.resolver = resolver;
    }

    /** The class that an instruction initializes if need be. For a member, that is the one which declares it (JVMS 5.5). */
    public @Nullable String classOf(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case GETSTATIC, PUTSTATIC -> {
                FieldInsnNode access = (FieldInsnNode) instruction;
                ClassIndex.Field field = resolver.index.field(access.owner, access.name, access.desc);
                yield field == null ? access.owner : field.owner().name;
            }
            case INVOKESTATIC -> {
                MethodInsnNode call = (MethodInsnNode) instruction;
                ClassIndex.Method method = resolver.index.method(call.owner, call.name, call.desc);
                yield method == null ? call.owner : method.owner().name;
            }
            case NEW -> ((TypeInsnNode) instruction).desc;
            default -> null;
        };
    }

    /** For an instruction in this class's code. */
    public boolean mayRun(String from, AbstractInsnNode instruction) {
        String className = classOf(instruction);
        List<ClassNode> ready = className == null ? List.of() : resolver.index.lineage(from);
        if (className == null || ready.contains(resolver.index.find(className))) {
            return false;
        }
        for (ClassNode type : resolver.index.supertypes(className)) {
            if (!type.name.startsWith("java/") && !ProductClasses.has(type.name) && !ready.contains(type)) {
                ClassNode own = resolver.purity.beside(from, type.name);
                if (own == null || ClassIndex.declared(own, "<clinit>", "()V") != null) {
                    return true;
                }
            }
        }
        return false;
    }
}
