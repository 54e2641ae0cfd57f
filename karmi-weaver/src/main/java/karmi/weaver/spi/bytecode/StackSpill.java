package karmi.weaver.spi.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** New variables for the values on top of the stack. */
public final class StackSpill {
    private final List<Type> types;
    private final List<Integer> variables = new ArrayList<>();

    /** @param types from the deepest value up */
    public StackSpill(MethodNode method, List<Type> types) {
        this.types = types;
        for (Type type : types) {
            variables.add(method.maxLocals);
            method.maxLocals += type.getSize();
        }
    }

    private StackSpill(List<Type> types, List<Integer> variables) {
        this.types = types;
        this.variables.addAll(variables);
    }

    /** The same variables, without the deepest so many. */
    public StackSpill from(int index) {
        return new StackSpill(types.subList(index, types.size()), variables.subList(index, types.size()));
    }

    public int variable(int index) {
        return variables.get(index);
    }

    public InsnList store() {
        InsnList code = new InsnList();
        for (int i = 0; i < types.size(); i++) {
            code.insert(new VarInsnNode(types.get(i).getOpcode(Opcodes.ISTORE), variables.get(i)));
        }
        return code;
    }

    public InsnList load() {
        InsnList code = new InsnList();
        for (int i = 0; i < types.size(); i++) {
            code.add(new VarInsnNode(types.get(i).getOpcode(Opcodes.ILOAD), variables.get(i)));
        }
        return code;
    }
}
