import jp.lang.*;

/** A node dies with the rows that it wrote, and the others' rows and the shared statics go on working. */
public class LostRows {
    /** The node that dies is the first to use this class. */
    static class Count { @Shared static int generation = 1; }

    static remote class Filler {
        void fill(int[] row) { java.util.Arrays.fill(row, Count.generation++); }
        void die() { Runtime.getRuntime().halt(9); }
    }

    public static void main(String[] args) {
        @Shared int[][] matrix = new int[2][100];
        Filler first = /** @at 1 */ new Filler(), second = /** @at 2 */ new Filler();
        second.fill(matrix[1]);
        first.fill(matrix[0]);
        try {
            second.die();
        } catch (RemoteError e) {
            System.out.println("died");
        }
        first.fill(matrix[0]);
        System.out.println(matrix[0][99] + " " + Count.generation);
        try {
            System.out.println(matrix[1][0]);
        } catch (RemoteError e) {
            System.out.println(e.getMessage().replaceFirst(" [(]\\S+, pid.*", ""));
        }
    }
}
