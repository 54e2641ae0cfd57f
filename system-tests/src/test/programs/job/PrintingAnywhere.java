import java.io.*;

/** Printing works in serialization hooks, in a format's toString, under System.out's monitor, and when interrupted. */
public class PrintingAnywhere {
    static class Chatty implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException {
            out.write(new byte[300_000]);
            System.out.println("writing");
        }

        private void readObject(ObjectInputStream in) throws IOException {
            in.readFully(new byte[300_000]);
            System.out.println("reading");
        }
    }

    static remote class Speaker {
        Object echo(Object value, byte[] bulk) { return value; }
        void say(String text) { System.out.println(text); }
        void relay(Speaker other) { synchronized (System.out) { say("far"); other.say("back"); } }
        void interrupted() { Thread.currentThread().interrupt(); say("interrupted"); say("still " + Thread.interrupted()); }
        @Override public String toString() { say("in toString"); return "speaker"; }
    }

    public static void main(String[] args) {
        Speaker near = /** @at 0 */ new Speaker();
        Speaker far = /** @at 1 */ new Speaker();
        far.echo(new Chatty(), new byte[8 << 20]);
        synchronized (System.out) {
            far.relay(near);
        }
        System.out.printf("%s!%n", far);
        far.interrupted();
        near.interrupted();
    }
}
