package karmi.serial.internal.constants;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.serial.internal.constants.IdentityComparisons.Findings;
import karmi.serial.spi.ProgramScope;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Follows static fields, string literals and the results of static getters through one method, to the comparisons that
 * take them. It models the top of the operand stack, and forgets that at an instruction that is rare in a comparison.
 *
 * <p>A source is named {@code Owner.field}, {@code Owner.method()}, or by {@link #LITERAL} and the text.
 */
final class ComparisonFinder extends MethodVisitor {
    static final String LITERAL = "\"";

    private static final String OTHER = "";

    /** The methods that compare their one argument by {@code equals}. */
    private static final Set<String> SEARCHES =
            Set.of("equals", "contains", "containsKey", "containsValue", "get", "indexOf", "lastIndexOf", "remove");

    /** The methods that a static initializer can call and still only make objects. */
    private static final Set<String> FACTORIES = Set.of("<init>", "valueOf", "of", "asList", "desiredAssertionStatus");

    private final ProgramScope scope;
    private final Findings findings;
    private final String className;
    private final String methodName;
    private final List<String> stack = new ArrayList<>();
    private final Map<Integer, String> locals = new HashMap<>();

    ComparisonFinder(ProgramScope scope, Findings findings, String className, String methodName) {
        super(Opcodes.ASM9);
        this.scope = scope;
        this.findings = findings;
        this.className = className;
        this.methodName = methodName;
    }

    private String pop() {
        return stack.isEmpty() ? OTHER : stack.remove(stack.size() - 1);
    }

    private void replace(int operands) {
        for (int i = 0; i < operands; i++) {
            pop();
        }
        stack.add(OTHER);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.GETSTATIC && descriptor.length() > 1) {
            Findings.add(findings.owners, name, owner);
            stack.add(owner + "." + name);
        } else if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD) {
            replace(opcode == Opcodes.GETFIELD ? 1 : 0);
        } else {
            if (opcode == Opcodes.PUTSTATIC && !initializes(owner)) {
                Findings.add(findings.reassigned, name, owner);
            }
            stack.clear();
        }
    }

    private boolean initializes(String owner) {
        return scope.isInitializer(methodName) && (className.equals(owner) || scope.isCompanion(className));
    }

    @Override
    public void visitLdcInsn(Object value) {
        stack.add(value instanceof String text ? LITERAL + text : OTHER);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        if (opcode <= Opcodes.ALOAD) {
            stack.add(locals.getOrDefault(variable, OTHER));
        } else {
            locals.put(variable, pop());
        }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        replace(opcode == Opcodes.NEWARRAY ? 1 : 0);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        if (opcode != Opcodes.CHECKCAST) {
            replace(opcode == Opcodes.NEW ? 0 : 1);
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.DCONST_1) {
            replace(0);
        } else if ((opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                || (opcode >= Opcodes.IADD && opcode <= Opcodes.DREM)) {
            replace(2);
        } else if (opcode == Opcodes.ARRAYLENGTH) {
            replace(1);
        } else if (opcode == Opcodes.DUP) {
            String top = pop();
            stack.add(top);
            stack.add(top);
        } else {
            String top = pop();
            if (opcode == Opcodes.ARETURN && !top.isEmpty()) {
                Findings.add(findings.accessors, top, className + "." + methodName + "()");
            }
            stack.clear();
        }
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            findings.byIdentity.add(pop());
            findings.byIdentity.add(pop());
        }
        stack.clear();
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (methodName.equals("<clinit>") && !FACTORIES.contains(name)) {
            findings.busy.add(className);
        }
        int operands = Type.getArgumentCount(descriptor) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
        if (operands == 2 && SEARCHES.contains(name) && descriptor.contains("Ljava/lang/Object;)")) {
            findings.byEquals.add(pop());
            String first = pop();
            findings.byEquals.add(name.equals("equals") ? first : OTHER);
            stack.add(OTHER);
        } else if (operands == 2 && scope.passesOn(owner.replace('/', '.'), name)) {
            pop();
        } else if (operands == 0 && !descriptor.endsWith("V")) {
            stack.add(owner + "." + name + "()");
        } else {
            replace(operands);
            if (descriptor.endsWith("V")) {
                pop();
            }
        }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... operands) {
        replace(Type.getArgumentCount(descriptor));
    }
}
