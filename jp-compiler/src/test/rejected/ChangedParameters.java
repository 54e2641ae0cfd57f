import java.util.*;

remote class ChangedParameters {
    static int calls;

    static class Point { int x; Point next; }

    static void element(int[] a) { calls++; a[0] = 1; } // error: parameter a
    static synchronized void field(Point p) { p.next.x++; } // error: parameter p
    static void list(List<String> names) { names.add("" + calls); } // error: parameter names
    static void filled(int[] a) { Arrays.fill(a, calls); } // error: parameter a
    static void target(int[] from, int[] to) { System.arraycopy(from, 0, to, 0, calls); } // error: parameter to
    static void alias(int[][] grid) { for (int[] row : grid) row[0] = calls; } // error: parameter grid
    static void assigned(int[] a) { int[] b; b = a; b[0] = calls; } // error: parameter a
    static void perhaps(int[] a) { if (calls > 0) a = a.clone(); a[0] = 1; } // error: parameter a
    static void inList(List<int[]> rows) { rows.get(0)[0] = calls; } // error: parameter rows
    static void through(int[] a) { count(); plain(a); } // error: parameter a

    static void count() { calls++; }
    static void plain(int[] a) { a[0] = 1; }
    static int reads(int[] a, List<String> names) { return a[0] + names.size() + calls; }
    static int[] ownCopy(int[] a) { a = a.clone(); a[0] = calls; return a; }
    static void byReference(ChangedParameters other) { other.n = calls; }

    int n;
}
