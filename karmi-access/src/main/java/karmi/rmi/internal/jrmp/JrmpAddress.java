package karmi.rmi.internal.jrmp;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.rmi.server.ObjID;
import java.rmi.server.RemoteRef;
import org.jspecify.annotations.Nullable;

/** Where a JDK stub points. The JDK shows that only in the serial form that {@code RemoteObject} documents. */
public record JrmpAddress(String host, int port, ObjID id) {
    /** Null if there is no reference, or it has a socket factory or an unknown form. */
    public static @Nullable JrmpAddress of(@Nullable RemoteRef ref) {
        if (ref == null) {
            return null;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            String form = ref.getRefClass(out);
            ref.writeExternal(out);
            out.flush();
            ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            boolean plain = "UnicastRef".equals(form) || ("UnicastRef2".equals(form) && in.readByte() == 0);
            return plain ? new JrmpAddress(in.readUTF(), in.readInt(), ObjID.read(in)) : null;
        } catch (IOException e) {
            return null;
        }
    }
}
