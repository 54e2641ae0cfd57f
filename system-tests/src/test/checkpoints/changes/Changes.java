import java.io.*;
import java.nio.file.Path;
import java.util.*;
import jp.lang.*;

/** In its second version, the text after each arrow counts, and the text from a bracket to that arrow is gone. */
public class Changes {
    static remote class Gains {
        int old = 1;
        /* -> long added = 7; static int fresh = 8; */
        String show() { return "" + old /* -> + " " + added + " " + fresh */; }
    }

    record Grows(int old /* -> , String added */) {}

    static class HookedGains implements Serializable {
        int old = 2;
        /* -> int added = 7; */
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException { in.defaultReadObject(); }
        @Override public String toString() { return "" + old /* -> + " " + added */; }
    }

    static remote class Loses { /*[*/ int count; /* -> */ }

    static class Retyped { /*[*/ int /* -> long */ count; }

    static class HookedLoses implements Serializable {
        /*[*/ int count; /* -> */
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException { in.defaultReadObject(); }
    }

    static class Versioned implements Serializable { private static final long serialVersionUID = /*[*/ 1 /* -> 2 */; }

    enum Phase { /*[*/ OLD /* -> NEW */ }

    static class /*[*/ Before /* -> After */ {}

    static remote class Limits {
        static final int LIMIT = Integer.parseInt(/*[*/ "1" /* -> "2" */);
    }

    static Object make(String name) {
        return switch (name) {
            case "gains" -> List.of(new Gains(), new Grows(3 /* -> , "" */), new HookedGains());
            case "loses" -> new Loses();
            case "retyped" -> new Retyped();
            case "hooked" -> new HookedLoses();
            case "versioned" -> new Versioned();
            case "enum" -> Phase.values()[0];
            case "renamed" -> new /*[*/ Before /* -> After */();
            default -> Limits.LIMIT;
        };
    }

    public static void main(String[] args) throws Exception {
        for (String name : List.of("retyped", "hooked", "versioned", "enum", "renamed", "loses", "gains", "final")) {
            Path folder = Path.of(args[0], name);
            try {
                Object root = name.equals("final") ? make(name) : null;
                root = Checkpoint.restore(folder, Object.class).orElse(null);
                if (root == null) Checkpoint.save(folder, make(name));
                if (root instanceof List<?> gains) System.out.println(((Gains) gains.get(0)).show() + " " + gains.subList(1, 3));
            } catch (IOException e) {
                System.out.println(e.getMessage().replace("Cannot restore a checkpoint from " + folder, name));
            }
        }
    }
}
