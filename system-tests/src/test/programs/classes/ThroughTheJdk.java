import java.io.*;
import java.util.*;
import jp.lang.DistributedRuntime;

/** Where the JDK reaches remote classes by itself, they act as in plain Java or refuse. */
public class ThroughTheJdk {
    static remote class Plugin {
        static {
            System.out.println("registered");
        }
    }

    static remote class Saved implements Serializable {
        int step = 42;
        List<String> log = new ArrayList<>(List.of("a", "b"));

        int savedStep() throws Exception {
            return reread(this).step;
        }
    }

    static remote class Hooked extends Saved {
        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(step + 1);
        }

        private void readObject(ObjectInputStream in) throws IOException {
            step = in.readInt();
        }
    }

    static remote class Worker extends Thread {
        @Override
        public void run() {
            UncaughtExceptionHandler handler = (thread, thrown) -> {};
            setUncaughtExceptionHandler(handler);
            System.out.println((getState() == State.RUNNABLE) + " " + (getThreadGroup() != null) + " " + (activeCount() > 0));
        }
    }

    static Saved reread(Saved state) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(state);
        }
        return (Saved) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Class.forName("ThroughTheJdk$Plugin", false, ThroughTheJdk.class.getClassLoader());
        System.out.println("loaded");
        Class.forName("ThroughTheJdk$Plugin");
        System.out.println("initialized");

        for (Saved state : List.of(/** @at 1 */ new Saved(), /** @at 1 */ new Hooked())) {
            boolean far = DistributedRuntime.getLocation(state) != 0;
            try {
                System.out.println(state.savedStep() + " " + (reread(state).step >= 42 && !far));
            } catch (jp.lang.RemoteError refused) {
                System.out.println(state.savedStep() + " " + far);
            }
        }

        /** @at 1 */
        new Saved().log.forEach(System.out::println);

        Saved[] none = new Saved[1];
        try {
            none[0].step = 1;
        } catch (NullPointerException e) {
            System.out.println(e.getMessage().startsWith("Cannot assign field \"step\""));
        }

        /** @at 1 */
        new Worker().start();
    }
}
