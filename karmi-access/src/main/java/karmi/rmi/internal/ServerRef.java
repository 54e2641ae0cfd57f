package karmi.rmi.internal;

import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.rmi.Remote;
import java.rmi.server.RemoteObject;
import java.rmi.server.RemoteRef;
import java.util.Objects;
import karmi.access.internal.stub.Stub;
import org.jspecify.annotations.Nullable;

/** What {@link RemoteObject} builds its equality, hash code, text and serial form on. */
@SuppressWarnings("deprecation") // The interface still has the methods of rmic's stubs.
public class ServerRef implements RemoteRef {
    private static final long serialVersionUID = 1L;

    /** Null in a copy, which is replaced as soon as its object is exported again. */
    transient @Nullable Remote stub;

    public ServerRef() {
        stub = null;
    }

    public ServerRef(Remote stub) {
        this.stub = stub;
    }

    @Override
    public Object invoke(Remote obj, Method method, Object[] params, long opnum) throws Exception {
        try {
            method.setAccessible(true);
            return method.invoke(stub, params);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    @Override
    public int remoteHashCode() {
        return Objects.hashCode(stub);
    }

    @Override
    public boolean remoteEquals(RemoteRef other) {
        return other instanceof ServerRef that && Objects.equals(Stub.behind(stub), Stub.behind(that.stub));
    }

    @Override
    public String remoteToString() {
        return String.valueOf(stub);
    }

    /** Empty, so that the JDK writes this as an ordinary object. */
    @Override
    public String getRefClass(ObjectOutput out) {
        return "";
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {}

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {}

    @Override
    public java.rmi.server.RemoteCall newCall(RemoteObject obj, java.rmi.server.Operation[] op, int opnum, long hash) {
        throw onlyForRmic();
    }

    @Override
    @SuppressWarnings("UngroupedOverloads")
    public void invoke(java.rmi.server.RemoteCall call) {
        throw onlyForRmic();
    }

    @Override
    public void done(java.rmi.server.RemoteCall call) {
        throw onlyForRmic();
    }

    private static UnsupportedOperationException onlyForRmic() {
        return new UnsupportedOperationException("KaRMI does not run stubs from rmic -v1.1; use exportObject(obj, 0)");
    }
}
