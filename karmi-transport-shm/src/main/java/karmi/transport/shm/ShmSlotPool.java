package karmi.transport.shm;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listener's memory: a sparse file of slots, each of which gets its pages when a link first needs it. */
final class ShmSlotPool {
    static final int SLOTS = 128;
    static final int BYTES = SLOTS * ShmSlot.BYTES;
    static final int FULL = -1;

    /** What is left to the other users of the directory. */
    private static final long SPARED = 4 << 20;

    private static final int PIECE = 16 << 10;

    final String name;

    private final File directory;
    private final SharedFile shared;

    // Guarded by this.
    private final List<ShmSlot> slots = new ArrayList<>();
    private @Nullable ByteBuffer memory;
    private long lastTicket;

    ShmSlotPool(String directory) throws IOException {
        this.directory = new File(directory);
        shared = new SharedFile(directory);
        name = shared.name;
        try {
            if (!hasRoom()) {
                throw new IOException(directory + " has " + this.directory.getUsableSpace()
                        + " bytes free, and a link needs " + (SPARED + ShmSlot.BYTES));
            }
            shared.file.setLength(BYTES);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private boolean hasRoom() {
        return directory.getUsableSpace() >= SPARED + ShmSlot.BYTES;
    }

    /** Gives a slot that is on offer, or null if there is none. */
    synchronized @Nullable ShmSlot take() {
        try {
            if (memory == null) {
                memory = SharedFile.map(SharedFile.find(name), BYTES);
            }
            int number = 0;
            while (number < slots.size() && !slots.get(number).reclaim()) {
                number++;
            }
            if (number == SLOTS || (number == slots.size() && !back(number))) {
                return null;
            }
            ShmSlot slot = new ShmSlot(memory, number, ++lastTicket);
            slot.offer();
            if (number == slots.size()) {
                slots.add(slot);
            } else {
                slots.set(number, slot);
            }
            return slot;
        } catch (IOException e) {
            return null;
        }
    }

    /** A write says that memory is short, where touching a mapped page would crash the JVM. */
    private boolean back(int number) throws IOException {
        if (!hasRoom()) {
            return false;
        }
        byte[] zeros = new byte[PIECE];
        shared.file.seek((long) number * ShmSlot.BYTES);
        for (int left = ShmSlot.BYTES; left > 0; left -= PIECE) {
            shared.file.write(zeros, 0, Math.min(left, PIECE));
        }
        return true;
    }

    /** Links keep their mapping. */
    synchronized void close() {
        memory = null;
        slots.clear();
        try {
            shared.file.close();
        } catch (IOException ignored) {
            // The descriptor is gone either way.
        }
    }
}
