package jp.gen;

import jp.internal.cluster.Job;
import jp.internal.paths.ArrayRangeCopy;
import org.jspecify.annotations.Nullable;

/**
 * What {@code jpc} writes into a source to tell its bytecode pass what only the source shows. Each mark has the plain
 * Java meaning of the text that it stands for.
 */
public final class WeaverMarks {
    private WeaverMarks() {}

    /** The {@code new} is placed on a node. */
    public static <T> T $at(int node, T created) {
        return created;
    }

    /** From here on {@code this} is a reference like any other, and calls on it copy. */
    public static <T> T $outside(T self) {
        return self;
    }

    /** The value goes into a local variable that is marked {@code @Shared}. The site is a constant. */
    public static <T extends @Nullable Object> T $share(T value, String site) {
        return value;
    }

    /** The path is evaluated this far before its next operand, which has side effects. */
    public static <T extends @Nullable Object> T $pin(T value) {
        return value;
    }

    /** The compound assignment's operand has no side effects, so the read and the write travel together. */
    public static <T extends @Nullable Object> T $update(T value) {
        return value;
    }

    public static boolean $update(boolean value) {
        return value;
    }

    public static byte $update(byte value) {
        return value;
    }

    public static short $update(short value) {
        return value;
    }

    public static char $update(char value) {
        return value;
    }

    public static int $update(int value) {
        return value;
    }

    public static long $update(long value) {
        return value;
    }

    public static float $update(float value) {
        return value;
    }

    public static double $update(double value) {
        return value;
    }

    /** The first half of a {@code System.arraycopy} from or to a path. */
    public static Object $slice(Object source, int position, int length) {
        return ArrayRangeCopy.slice(Job.current(), source, position, length);
    }

    /** The second half. */
    public static void $paste(Object slice, Object target, int position) {
        ArrayRangeCopy.paste(Job.current(), slice, target, position);
    }

    /** A {@code System.arraycopy} whose paths are pinned. */
    public static void $arraycopy(Object source, int from, Object target, int to, int length) {
        System.arraycopy(source, from, target, to, length);
    }

    /** A {@code System.arraycopy} between two pinned paths of one owner. */
    public static void $arraycopyWithin(Object source, int from, Object target, int to, int length) {
        System.arraycopy(source, from, target, to, length);
    }
}
