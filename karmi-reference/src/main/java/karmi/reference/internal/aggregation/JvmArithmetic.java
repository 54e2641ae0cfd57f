package karmi.reference.internal.aggregation;

import static org.objectweb.asm.Opcodes.D2F;
import static org.objectweb.asm.Opcodes.D2I;
import static org.objectweb.asm.Opcodes.D2L;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.F2I;
import static org.objectweb.asm.Opcodes.F2L;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2D;
import static org.objectweb.asm.Opcodes.I2F;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2F;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;

import karmi.reference.internal.dispatch.PrimitiveBits;

/** The JVM's instructions from {@code iadd} to {@code if_icmple}, on {@link PrimitiveBits}. */
final class JvmArithmetic {
    private JvmArithmetic() {}

    static long apply(int opcode, long a, long b) {
        if (opcode >= I2L) {
            return convert(opcode, a);
        }
        if (opcode >= ISHL) {
            return logical(opcode, a, b);
        }
        // Each operator has four opcodes in a row, for int, long, float and double.
        int kind = (opcode - IADD) % 4;
        return switch (kind) {
            case 0 -> (int) whole(opcode, a, b);
            case 1 -> whole(opcode - kind, a, b);
            // A double is wide enough that rounding twice gives the same for these operators.
            case 2 -> PrimitiveBits.of((float) real(opcode - kind, PrimitiveBits.toFloat(a), PrimitiveBits.toFloat(b)));
            default -> PrimitiveBits.of(real(opcode - kind, PrimitiveBits.toDouble(a), PrimitiveBits.toDouble(b)));
        };
    }

    /** For the instructions from {@code lcmp} to {@code if_icmple}. */
    static int compare(int opcode, long a, long b) {
        if (opcode == LCMP) {
            return Long.compare(a, b);
        }
        if (opcode <= DCMPG) {
            double x = opcode <= FCMPG ? PrimitiveBits.toFloat(a) : PrimitiveBits.toDouble(a);
            double y = opcode <= FCMPG ? PrimitiveBits.toFloat(b) : PrimitiveBits.toDouble(b);
            int unordered = opcode == FCMPG || opcode == DCMPG ? 1 : -1;
            return x < y ? -1 : x > y ? 1 : x == y ? 0 : unordered;
        }
        int sign = Integer.compare((int) a, opcode <= IFLE ? 0 : (int) b);
        // Both rows of jumps have the order ==, !=, <, >=, >, <=, so each second one is the opposite of the one before.
        int relation = (opcode - IFEQ) % 6;
        boolean holds = relation < 2 ? sign == 0 : relation < 4 ? sign < 0 : sign > 0;
        return holds == (relation % 2 == 0) ? 1 : 0;
    }

    private static long whole(int operator, long a, long b) {
        return switch (operator) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case IDIV -> a / b;
            case IREM -> a % b;
            default -> -a;
        };
    }

    private static double real(int operator, double a, double b) {
        return switch (operator) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case IDIV -> a / b;
            case IREM -> a % b;
            default -> -a;
        };
    }

    private static long logical(int opcode, long a, long b) {
        return switch (opcode) {
            case ISHL -> (long) ((int) a << (int) b);
            case LSHL -> a << (int) b;
            case ISHR -> (long) ((int) a >> (int) b);
            case LSHR -> a >> (int) b;
            case IUSHR -> (long) ((int) a >>> (int) b);
            case LUSHR -> a >>> (int) b;
            case IAND, LAND -> a & b;
            case IOR, LOR -> a | b;
            case IXOR, LXOR -> a ^ b;
            default -> throw new IllegalArgumentException("No such operator");
        };
    }

    private static long convert(int opcode, long a) {
        return switch (opcode) {
            case I2L -> a;
            case I2F, L2F -> PrimitiveBits.of((float) a);
            case I2D, L2D -> PrimitiveBits.of((double) a);
            case L2I -> (int) a;
            case F2I -> (int) PrimitiveBits.toFloat(a);
            case F2L -> (long) PrimitiveBits.toFloat(a);
            case F2D -> PrimitiveBits.of((double) PrimitiveBits.toFloat(a));
            case D2I -> (int) PrimitiveBits.toDouble(a);
            case D2L -> (long) PrimitiveBits.toDouble(a);
            case D2F -> PrimitiveBits.of((float) PrimitiveBits.toDouble(a));
            case I2B -> (byte) a;
            case I2C -> (char) a;
            default -> (short) a;
        };
    }
}
