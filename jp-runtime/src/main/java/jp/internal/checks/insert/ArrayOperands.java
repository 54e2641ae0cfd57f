package jp.internal.checks.insert;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** The instructions of one method that still need a check, with the types of the arrays on their stacks. */
public final class ArrayOperands {
    private static final BasicValue NULL_VALUE = new BasicValue(BasicInterpreter.NULL_TYPE);

    /** A new array that is only on the stack, as while its initializer runs. Nobody can have shared it. */
    private static final class Fresh extends BasicValue {
        Fresh(Type type) {
            super(type);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Fresh && super.equals(other);
        }

        @Override
        public int hashCode() {
            return ~super.hashCode();
        }
    }

    private final Map<AbstractInsnNode, Frame<BasicValue>> unchecked = new HashMap<>();

    ArrayOperands(String owner, MethodNode method) throws AnalyzerException {
        Frame<BasicValue>[] frames = new Analyzer<>(new Types()) {
            @Override
            protected Frame<BasicValue> newFrame(int locals, int stack) {
                return new FreshnessFrame(locals, stack);
            }

            @Override
            protected Frame<BasicValue> newFrame(Frame<? extends BasicValue> frame) {
                return new FreshnessFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
            }
        }.analyze(owner, method);
        int index = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            Frame<BasicValue> frame = frames[index++];
            if (frame != null) {
                unchecked.put(instruction, frame);
                if (isAccess(instruction)
                        && (isFresh(instruction, depthOfArray(instruction)) || isOnNull(instruction))) {
                    unchecked.remove(instruction);
                }
            }
        }
    }

    static boolean isAccess(AbstractInsnNode instruction) {
        return isStore(instruction)
                || (instruction.getOpcode() >= Opcodes.IALOAD && instruction.getOpcode() <= Opcodes.SALOAD);
    }

    static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.IASTORE && instruction.getOpcode() <= Opcodes.SASTORE;
    }

    public static boolean mayBeArray(Type type) {
        return type.getSort() == Type.ARRAY
                || switch (type.getDescriptor()) {
                    case "Ljava/lang/Object;", "Ljava/lang/Cloneable;", "Ljava/io/Serializable;" -> true;
                    default -> false;
                };
    }

    private static int depthOfArray(AbstractInsnNode access) {
        return isStore(access) ? 2 : 1;
    }

    private boolean isOnNull(AbstractInsnNode access) {
        return NULL_VALUE.equals(operand(access, depthOfArray(access)));
    }

    /** False for dead code too. */
    boolean needsCheck(AbstractInsnNode instruction) {
        return unchecked.containsKey(instruction);
    }

    void addCopy(AbstractInsnNode original, AbstractInsnNode copy) {
        Frame<BasicValue> frame = unchecked.get(original);
        if (frame != null) {
            unchecked.put(copy, frame);
        }
    }

    /** @param depth 0 for the top of the stack */
    boolean isFresh(AbstractInsnNode instruction, int depth) {
        return operand(instruction, depth) instanceof Fresh;
    }

    /** Null where arrays of different types meet. */
    @Nullable
    Type arrayType(AbstractInsnNode access) {
        BasicValue array = operand(access, depthOfArray(access));
        return array == null || elementOf(array) == null ? null : array.getType();
    }

    /** Null where arrays of different types meet. */
    @Nullable
    Type elementType(AbstractInsnNode access) {
        BasicValue array = operand(access, depthOfArray(access));
        return array == null ? null : elementOf(array);
    }

    private @Nullable BasicValue operand(AbstractInsnNode instruction, int depth) {
        Frame<BasicValue> frame = unchecked.get(instruction);
        return frame == null ? null : frame.getStack(frame.getStackSize() - 1 - depth);
    }

    private static @Nullable Type elementOf(BasicValue array) {
        Type type = array.getType();
        return type != null && type.getSort() == Type.ARRAY
                ? Type.getType(type.getDescriptor().substring(1))
                : null;
    }

    private static BasicValue aged(BasicValue value) {
        return value instanceof Fresh ? new BasicValue(value.getType()) : value;
    }

    /** Ends the freshness of an array that is duplicated for anything but a store to it. */
    private static final class FreshnessFrame extends Frame<BasicValue> {
        FreshnessFrame(int locals, int stack) {
            super(locals, stack);
        }

        @Override
        public void execute(AbstractInsnNode instruction, Interpreter<BasicValue> types) throws AnalyzerException {
            int opcode = instruction.getOpcode();
            if (opcode >= Opcodes.DUP
                    && opcode <= Opcodes.DUP2_X2
                    && !(opcode == Opcodes.DUP && indexFollows(instruction))) {
                for (int i = Math.max(0, getStackSize() - (opcode >= Opcodes.DUP2 ? 2 : 1)); i < getStackSize(); i++) {
                    setStack(i, aged(getStack(i)));
                }
            }
            super.execute(instruction, types);
        }

        private static boolean indexFollows(AbstractInsnNode dup) {
            int opcode = dup.getNext().getOpcode();
            return (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5)
                    || opcode == Opcodes.BIPUSH
                    || opcode == Opcodes.SIPUSH;
        }
    }

    /** Keeps the types of arrays. Any other reference is an {@code Object}. */
    private static final class Types extends BasicInterpreter {
        Types() {
            super(Opcodes.ASM9);
        }

        @Override
        public BasicValue newValue(@Nullable Type type) {
            boolean kept = type != null && (type.getSort() == Type.ARRAY || type.equals(NULL_TYPE));
            return kept ? new BasicValue(type) : super.newValue(type);
        }

        @Override
        public BasicValue copyOperation(AbstractInsnNode instruction, BasicValue value) {
            return instruction.getOpcode() == ASTORE ? aged(value) : value;
        }

        @Override
        public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value) throws AnalyzerException {
            BasicValue result = super.unaryOperation(instruction, value);
            int opcode = instruction.getOpcode();
            return opcode == NEWARRAY || opcode == ANEWARRAY ? new Fresh(result.getType()) : result;
        }

        @Override
        public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
                throws AnalyzerException {
            if (instruction.getOpcode() != AALOAD) {
                return super.binaryOperation(instruction, first, second);
            }
            Type element = elementOf(first);
            return element != null
                    ? newValue(element)
                    : NULL_VALUE.equals(first) ? NULL_VALUE : BasicValue.REFERENCE_VALUE;
        }

        @Override
        public BasicValue merge(BasicValue first, BasicValue second) {
            if (first.equals(second)) {
                return first;
            }
            if (!first.isReference() || !second.isReference()) {
                return BasicValue.UNINITIALIZED_VALUE;
            }
            if (NULL_VALUE.equals(second) || first.getType().equals(second.getType())) {
                return aged(first);
            }
            return NULL_VALUE.equals(first) ? aged(second) : BasicValue.REFERENCE_VALUE;
        }
    }
}
