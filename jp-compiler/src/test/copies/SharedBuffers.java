import java.nio.IntBuffer;
import jp.lang.Shared;

/** A buffer's shared array passes by reference, but its position is copied. */
public class SharedBuffers {
    static remote class Writer {
        void append(IntBuffer buffer) { buffer.put(7); }
        void set(IntBuffer buffer) { buffer.put(0, 7); }
        void fill(int[] cells) { cells[1] = 8; }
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
    }
}
