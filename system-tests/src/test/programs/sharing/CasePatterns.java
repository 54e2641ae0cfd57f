// jdk: 21
// oracle: java
import jp.lang.*;

/** A marked variable in the pattern of a case is shared before the guard and the body use it. */
@SuppressWarnings("remote")
public class CasePatterns {
    record Box(int[] cells) {}

    static remote class Far {
        boolean bump(int[] cells) { return ++cells[0] > 0; }
    }

    public static void main(String[] args) {
        Far far = /** @at 1 */ new Far();
        int[][] cells = new int[5][1];
        boolean bumped = switch ((Object) cells[0]) {
            case @Shared int[] row -> far.bump(row);
            default -> false;
        };
        switch ((Object) cells[1]) {
            case @Shared int[] row when far.bump(row) -> far.bump(row);
            default -> {}
        }
        switch ((Object) new Box(cells[2])) {
            case Box(@Shared int[] row):
                far.bump(row);
                break;
            default:
        }
        if (new Box(cells[3]) instanceof Box(@Shared int[] row)) far.bump(row);
        System.out.println(bumped + " " + java.util.Arrays.deepToString(cells));
    }
}
