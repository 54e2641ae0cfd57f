package jp.internal.team.step;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jp.sync.Team.Op;

/**
 * The types of array that a team can reduce. Every operation gives the same bits with its operands swapped, so a result can
 * replace either. To that end all NaNs are made one: which operand's the processor keeps is up to the JIT.
 */
public enum Elements {
    INT(Integer.BYTES) {
        @Override
        public Object newArray(int length) {
            return new int[length];
        }

        @Override
        void putAll(ByteBuffer view, Object array, int from, int count) {
            view.asIntBuffer().put((int[]) array, from, count);
        }

        @Override
        void getAll(ByteBuffer view, Object array, int from, int count) {
            view.asIntBuffer().get((int[]) array, from, count);
        }

        @Override
        public void combine(Op op, Object target, int at, Object operand, int from, int count) {
            int[] into = (int[]) target;
            int[] other = (int[]) operand;
            for (int i = 0; i < count; i++) {
                int a = into[at + i];
                int b = other[from + i];
                into[at + i] = op == Op.SUM
                        ? a + b
                        : op == Op.PRODUCT ? a * b : op == Op.MIN ? Math.min(a, b) : Math.max(a, b);
            }
        }
    },
    LONG(Long.BYTES) {
        @Override
        public Object newArray(int length) {
            return new long[length];
        }

        @Override
        void putAll(ByteBuffer view, Object array, int from, int count) {
            view.asLongBuffer().put((long[]) array, from, count);
        }

        @Override
        void getAll(ByteBuffer view, Object array, int from, int count) {
            view.asLongBuffer().get((long[]) array, from, count);
        }

        @Override
        public void combine(Op op, Object target, int at, Object operand, int from, int count) {
            long[] into = (long[]) target;
            long[] other = (long[]) operand;
            for (int i = 0; i < count; i++) {
                long a = into[at + i];
                long b = other[from + i];
                into[at + i] = op == Op.SUM
                        ? a + b
                        : op == Op.PRODUCT ? a * b : op == Op.MIN ? Math.min(a, b) : Math.max(a, b);
            }
        }
    },
    FLOAT(Float.BYTES) {
        @Override
        public Object newArray(int length) {
            return new float[length];
        }

        @Override
        void putAll(ByteBuffer view, Object array, int from, int count) {
            view.asFloatBuffer().put((float[]) array, from, count);
        }

        @Override
        void getAll(ByteBuffer view, Object array, int from, int count) {
            view.asFloatBuffer().get((float[]) array, from, count);
        }

        @Override
        public void combine(Op op, Object target, int at, Object operand, int from, int count) {
            float[] into = (float[]) target;
            float[] other = (float[]) operand;
            for (int i = 0; i < count; i++) {
                float a = into[at + i];
                float b = other[from + i];
                float c = op == Op.SUM
                        ? a + b
                        : op == Op.PRODUCT ? a * b : op == Op.MIN ? Math.min(a, b) : Math.max(a, b);
                into[at + i] = Float.isNaN(c) ? Float.NaN : c;
            }
        }
    },
    DOUBLE(Double.BYTES) {
        @Override
        public Object newArray(int length) {
            return new double[length];
        }

        @Override
        void putAll(ByteBuffer view, Object array, int from, int count) {
            view.asDoubleBuffer().put((double[]) array, from, count);
        }

        @Override
        void getAll(ByteBuffer view, Object array, int from, int count) {
            view.asDoubleBuffer().get((double[]) array, from, count);
        }

        @Override
        public void combine(Op op, Object target, int at, Object operand, int from, int count) {
            double[] into = (double[]) target;
            double[] other = (double[]) operand;
            for (int i = 0; i < count; i++) {
                double a = into[at + i];
                double b = other[from + i];
                double c = op == Op.SUM
                        ? a + b
                        : op == Op.PRODUCT ? a * b : op == Op.MIN ? Math.min(a, b) : Math.max(a, b);
                into[at + i] = Double.isNaN(c) ? Double.NaN : c;
            }
        }
    };

    public final int bytes;

    Elements(int bytes) {
        this.bytes = bytes;
    }

    public abstract Object newArray(int length);

    /** Combines elements of the operand into those of the target. */
    public abstract void combine(Op op, Object target, int at, Object operand, int from, int count);

    abstract void putAll(ByteBuffer view, Object array, int from, int count);

    abstract void getAll(ByteBuffer view, Object array, int from, int count);

    final void put(ByteBuffer frame, Object array, int from, int count) {
        putAll(advance(frame, count), array, from, count);
    }

    final void get(ByteBuffer frame, Object array, int from, int count) {
        getAll(advance(frame, count), array, from, count);
    }

    /** Moves the frame past so many elements, and gives a view of them in the byte order that common processors just copy. */
    private ByteBuffer advance(ByteBuffer frame, int count) {
        ByteBuffer view = frame.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        frame.position(frame.position() + count * bytes);
        return view;
    }
}
