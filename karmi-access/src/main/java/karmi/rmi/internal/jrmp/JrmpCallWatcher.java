package karmi.rmi.internal.jrmp;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Tells objects of the calls on one JRMP connection. The JDK calls them directly and has no hook, so this watches the bytes: a
 * call is inside its object from its header until the first byte of its reply. A connection has one call at a time.
 */
public final class JrmpCallWatcher {
    /** The size of an {@code ObjID}. */
    static final int ID_BYTES = 22;

    /** The message {@code Call}, and the start of its object stream. */
    private static final long CALL = 0x50_ACED_0005L;

    /** Then a block of data with the object, an operation number, and the method's hash. */
    private static final int HEADER_BYTES = ID_BYTES + Integer.BYTES + Long.BYTES;

    private static final byte SHORT_BLOCK = 0x77;
    private static final byte LONG_BLOCK = 0x7A;

    /** An object's side. */
    public interface CallListener {
        /** Returns once the method may run, and gives what to do after it, if anything. */
        @Nullable
        Runnable admit(long methodHash);
    }

    static final Map<ByteBuffer, CallListener> LISTENERS = new ConcurrentHashMap<>();

    private final AtomicReference<@Nullable Runnable> inside = new AtomicReference<>();

    // The connection's thread's own.
    private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    private boolean seeking = true;
    private long window;

    /** The bytes of the block's length that are still to come, or -1 before a block. */
    private int lengthBytes = -1;

    JrmpCallWatcher() {}

    /** As section 8.3 of the RMI specification defines it. */
    public static long hashOf(Method method) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            out.writeUTF(method.getName() + type.toMethodDescriptorString());
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(bytes.toByteArray());
            return ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getLong();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException("Cannot compute the hash of " + method, e);
        }
    }

    /** Before the JDK sees these bytes. Other messages may come ahead of a call, and arguments are not looked at. */
    void read(byte[] bytes, int offset, int count) {
        for (int i = 0; i < count && seeking; i++) {
            read(bytes[offset + i]);
        }
    }

    private void read(byte next) {
        if (lengthBytes < 0) {
            if (window == CALL && (next == SHORT_BLOCK || next == LONG_BLOCK)) {
                lengthBytes = next == SHORT_BLOCK ? 1 : Integer.BYTES;
            }
            window = (window << 8 | (next & 0xFF)) & 0xFF_FFFF_FFFFL;
        } else if (lengthBytes > 0) {
            lengthBytes--;
        } else if (!header.put(next).hasRemaining()) {
            seeking = false;
            lengthBytes = -1;
            CallListener listener = LISTENERS.get(header.clear().slice(0, ID_BYTES));
            if (listener != null) {
                inside.set(listener.admit(header.getLong(ID_BYTES + Integer.BYTES)));
            }
        }
    }

    /** The JDK is about to write, or closes the connection. */
    void over() {
        seeking = true;
        Runnable leave = inside.getAndSet(null);
        if (leave != null) {
            leave.run();
        }
    }
}
