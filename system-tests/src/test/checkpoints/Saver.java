import java.io.*;
import java.nio.file.Path;
import jp.lang.*;

/** Obeys the lines of its input, and prints how each went. */
public class Saver {
    /** Takes long enough to show under --progress: it waits for a line. */
    static class Slow implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException { INPUT.readLine(); }

        private void readObject(ObjectInputStream in) throws IOException { INPUT.readLine(); }
    }

    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        for (String line; (line = INPUT.readLine()) != null; ) {
            try {
                switch (line) {
                    case "restore" -> line += " " + Checkpoint.restore(folder, byte[].class).map(bytes -> bytes.length).orElse(-1);
                    case "save slowly" -> Checkpoint.save(folder, new Slow());
                    case "restore slowly" -> Checkpoint.restore(folder, Slow.class);
                    default -> Checkpoint.save(folder, new byte[Integer.parseInt(line)]);
                }
                System.out.println("done " + line);
            } catch (IOException e) {
                System.out.println("failed " + e.getMessage());
            }
        }
    }
}
