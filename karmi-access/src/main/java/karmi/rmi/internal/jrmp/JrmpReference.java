package karmi.rmi.internal.jrmp;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.ExportException;
import java.rmi.server.ObjID;
import java.rmi.server.RemoteObjectInvocationHandler;
import java.rmi.server.RemoteRef;
import java.rmi.server.UnicastRemoteObject;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import karmi.access.internal.stub.Stub;
import karmi.rmi.internal.net.ServerPort;
import org.jspecify.annotations.Nullable;

/** The JDK's reference to an object that KaRMI exports too. It travels in KaRMI's stubs, so any holder can pass it on. */
public final class JrmpReference {
    private static final ObjectInputFilter ONLY_A_REFERENCE =
            ObjectInputFilter.Config.createFilter("java.rmi.server.*;!*");

    /** In turn and on a thread of its own, since the JDK makes calls for it. */
    private static final Executor LEASES =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(null, work, "karmi-jrmp-leases", 0, false);
                thread.setDaemon(true);
                return thread;
            });

    private final byte[] bytes;

    /** Null if it came in a stub. Reading it makes a call, which only a JVM that speaks the JDK's protocol may. */
    private final @Nullable RemoteRef exported;

    private final @Nullable JrmpAddress location;

    /** The object's identifier as calls name it. Null if it came in a stub. */
    private final @Nullable ByteBuffer id;

    /** A reference that the JDK counts as a client's. Only {@link #LEASES} uses it. */
    private @Nullable RemoteRef standIn;

    private JrmpReference(byte[] bytes, @Nullable RemoteRef exported) {
        this.bytes = bytes;
        this.exported = exported;
        this.location = JrmpAddress.of(exported);
        this.id = exported == null ? null : idIn(bytes);
    }

    /** The form that {@code RemoteObject} documents ends with it and a boolean, and then the stream ends the object's data. */
    private static ByteBuffer idIn(byte[] form) {
        return ByteBuffer.wrap(form).slice(form.length - 2 - JrmpCallWatcher.ID_BYTES, JrmpCallWatcher.ID_BYTES);
    }

    public void setCallListener(JrmpCallWatcher.CallListener listener) {
        JrmpCallWatcher.LISTENERS.put(Objects.requireNonNull(id), listener);
    }

    public void removeCallListener() {
        JrmpCallWatcher.LISTENERS.remove(Objects.requireNonNull(id));
    }

    public static JrmpReference of(byte[] bytes) {
        return new JrmpReference(bytes, null);
    }

    /** The object itself is exported, so that the JDK's streams replace it by its stub. */
    public static JrmpReference export(Remote server, ServerPort port, @Nullable ObjectInputFilter filter)
            throws RemoteException {
        Remote stub = UnicastRemoteObject.exportObject(
                server, port.requested(), port.csf(), JrmpSocketFactory.of(port), filter);
        RemoteRef ref = Objects.requireNonNull(JdkStubHandler.refOf(stub));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new RemoteObjectInvocationHandler(ref));
        } catch (IOException e) {
            JrmpSocketFactory.unexport(server, true);
            throw new ExportException("The client socket factory must be serializable", e);
        }
        return new JrmpReference(bytes.toByteArray(), ref);
    }

    /** Null for one with a socket factory, which would get past the receiver's serial filter in this form. */
    public byte @Nullable [] bytes() {
        return exported != null && location == null ? null : bytes;
    }

    public boolean isKnownAs(ObjID id) {
        return location != null && location.id().equals(id);
    }

    public Remote before(Stub stub) {
        return new JdkStubHandler(exported != null ? exported : read(), stub).proxy();
    }

    /** The JDK takes a lease on what it reads, until the result is collected. */
    private RemoteRef read() {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            if (exported == null) {
                in.setObjectInputFilter(ONLY_A_REFERENCE);
            }
            return ((RemoteObjectInvocationHandler) in.readObject()).getRef();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * The JDK calls {@code unreferenced()} when the last of its own clients has gone. So KaRMI's clients count as one of
     * those, and only the JDK calls it.
     */
    public void standInForClients(BooleanSupplier anyLeft) {
        LEASES.execute(() -> {
            standIn = standIn != null ? standIn : read();
            if (!anyLeft.getAsBoolean()) {
                standIn = null;
                // The JDK has no other way to end a lease.
                System.gc();
            }
        });
    }

    public boolean unexport(Remote server, boolean force) {
        return JrmpSocketFactory.unexport(server, force);
    }
}
