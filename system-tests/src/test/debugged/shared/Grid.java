import jp.lang.Shared;

/** What DebugTest steps through, on node 1. It finds the lines by their comments. */
public remote class Grid {
    void add(int[][] cells) {
        int[] row = cells[1]; // row
        for (int i = 0; i < row.length; i++) { // loop
            row[i] += 10; // store
        }
    } // end

    public static void main(String[] args) {
        @Shared int[][] cells = {{0, 0}, {1, 2}};
        Grid debugged = /** @at 1 */ new Grid();
        debugged.add(cells);
        System.out.println(cells[1][0] + " " + cells[1][1]);
    }
}
