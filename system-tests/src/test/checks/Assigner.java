/** Plain javac compiles this, after jpc has compiled the class that it uses. */
public class Assigner {
    public static void renew(Boundary.Marked marked) {
        marked.values = new int[3];
    }
}
