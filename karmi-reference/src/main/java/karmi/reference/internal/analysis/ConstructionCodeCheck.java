package karmi.reference.internal.analysis;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import karmi.reference.spi.analysis.JdkMethodEffects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Reads the code that the arrival of a copy runs, apart from serialization hooks: a class's static initializer, and a record's
 * canonical constructor.
 */
final class ConstructionCodeCheck {
    /** Applied twice, they give what they give once. */
    private static final Set<String> COPYING = Set.of("copyOf", "clone", "requireNonNull");

    private static final Set<String> CHECKING = Set.of("size", "isEmpty", "contains", "containsKey");
    private static final Set<String> SETTING_UP = Set.of("desiredAssertionStatus", "getLogger", "getName");

    private final ClassReader classFile;
    private final String className;
    private final Set<String> seen = new HashSet<>();

    /** The variable of each of the constructor's parameters, by name. Null while the initializer is read. */
    private @Nullable Map<String, Integer> components;

    private boolean shows;

    private ConstructionCodeCheck(ClassReader classFile) {
        this.classFile = classFile;
        this.className = classFile.getClassName();
    }

    /**
     * Whether the program could tell when, where or how often that code runs. It cannot if the initializer keeps to its own
     * class and the JDK's values, and the constructor only checks and copies its arguments. True whenever it is not sure.
     */
    static boolean canShow(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            ConstructionCodeCheck code = new ConstructionCodeCheck(new ClassReader(Objects.requireNonNull(in)));
            code.read("<clinit>()V");
            if (type.isRecord()) {
                code.readConstructor(type.getRecordComponents());
            }
            return code.shows;
        } catch (IOException | RuntimeException | LinkageError e) {
            return true;
        }
    }

    private void readConstructor(RecordComponent[] all) {
        components = new HashMap<>();
        StringBuilder method = new StringBuilder("<init>(");
        int variable = 1;
        for (RecordComponent component : all) {
            components.put(component.getName(), variable);
            variable += Type.getType(component.getType()).getSize();
            method.append(Type.getDescriptor(component.getType()));
        }
        seen.clear();
        read(method + ")V");
    }

    private void read(String method) {
        if (!seen.add(method)) {
            return;
        }
        List<String> callees = new ArrayList<>();
        ClassVisitor finder = new ClassVisitor(ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(int flags, String name, String type, String sign, String[] all) {
                return method.equals(name + type) ? new Code(name.equals("<init>"), callees) : null;
            }
        };
        classFile.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        callees.forEach(this::read);
    }

    private final class Code extends MethodVisitor {
        private final boolean constructs;
        private final List<String> callees;

        /** The variable whose value, or a copy of it, is surely on top of the stack, or -1. */
        private int top = -1;

        Code(boolean constructs, List<String> callees) {
            super(ASM9);
            this.constructs = constructs;
            this.callees = callees;
        }

        private boolean isComponent(int variable) {
            return constructs && components != null && components.containsValue(variable);
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
            shows |= opcode > ALOAD && isComponent(variable) && top != variable;
            top = opcode > ALOAD ? -1 : variable;
        }

        @Override
        public void visitIincInsn(int variable, int increment) {
            shows |= isComponent(variable);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            shows |= opcode != GETFIELD && !owner.equals(className) && !isOfJdkValues(owner);
            if (components != null && opcode != GETFIELD && opcode != GETSTATIC) {
                shows |= opcode != PUTFIELD || !Objects.equals(components.get(name), top);
            }
            top = -1;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean copies = COPYING.contains(name) && (owner.startsWith("[") || isOfJdkValues(owner));
            if (owner.equals(className)) {
                callees.add(name + descriptor);
            } else if (!copies && !JdkMethodEffects.isPure(owner, name, descriptor)) {
                shows |= components == null
                        ? !SETTING_UP.contains(name) && !(isOfJdkValues(owner) && !name.contains("Default"))
                        : !(CHECKING.contains(name) && isOfJdkValues(owner));
            }
            top = copies && Type.getArgumentCount(descriptor) <= 1 ? top : -1;
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... constants) {
            shows |= components != null && !JdkMethodEffects.isConcatenation(bootstrap.getOwner(), descriptor);
            for (Object constant : constants) {
                if (constant instanceof Handle target) {
                    visitMethodInsn(0, target.getOwner(), target.getName(), target.getDesc(), false);
                }
            }
            top = -1;
        }

        @Override
        public void visitInsn(int opcode) {
            shows |= components != null && opcode >= IASTORE && opcode <= SASTORE;
            top = -1;
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            top = -1;
        }

        @Override
        public void visitLdcInsn(Object value) {
            top = -1;
        }

        @Override
        public void visitLabel(Label label) {
            top = -1;
        }
    }

    private static boolean isOfJdkValues(String owner) {
        return JdkMethodEffects.isValue(owner) || owner.startsWith("java/math/") || owner.startsWith("java/util/");
    }
}
