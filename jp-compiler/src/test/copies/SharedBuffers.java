import java.nio.IntBuffer;
import jp.lang.Shared;

/** A buffer's shared array passes by reference, but its position is copied. */
public class SharedBuffers {
    static remote class Writer {
        void append(IntBuffer buffer) { buffer.put(7); }
        void set(IntBuffer buffer) { buffer.put(0, 7); }
        void fill(int[] cells) { cells[1] = 8; }
        void share(@Shared int[] cells) { cells[1] = 9; }
    }

    public static void main(String[] args) {
        Writer writer = new Writer();
        @Shared int[] cells = new int[3];
        writer.set(IntBuffer.wrap(cells));
        System.out.println(cells[0]);

        IntBuffer view = IntBuffer.wrap(cells);
        writer.fill(view.array());
        System.out.println(view.get(1));

        IntBuffer moving = IntBuffer.wrap(cells);
        writer.append(moving); // error: gets a copy of moving
        System.out.println(moving.position());

        IntBuffer allocated = IntBuffer.allocate(3);
        writer.share(allocated.array());
        System.out.println(allocated.get(1));
        writer.set(allocated);
        System.out.println(allocated.get(0));

        IntBuffer unshared = IntBuffer.allocate(3);
        writer.fill(unshared.array()); // error: gets a copy of unshared.array()
        System.out.println(unshared.get(1));

        int[] later = new int[3];
        IntBuffer early = IntBuffer.wrap(later);
        writer.share(later);
        writer.append(early); // error: gets a copy of early
        System.out.println(early.position());
    }
}
