package karmi.rmi.internal;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.lang.reflect.Proxy;
import java.rmi.Remote;
import java.rmi.server.RemoteObject;
import java.rmi.server.RemoteRef;
import java.util.Objects;
import karmi.access.internal.stub.Stub;
import org.jspecify.annotations.Nullable;

/** A stub as a {@link RemoteRef}, which stubs from rmic and the JDK's invocation handlers make their calls through. */
public final class StubRef extends ServerRef implements Stub.ProxyHandler {
    private static final long serialVersionUID = 1L;

    public StubRef() {}

    public StubRef(Remote stub) {
        super(stub);
    }

    @Override
    public Stub stub() {
        return Objects.requireNonNull(Stub.behind(stub));
    }

    /** A stub class may have been written by hand, and do more than pass calls on. */
    @Override
    public boolean isTransparent() {
        return false;
    }

    /** With {@code karmi.jrmp}, it is written as the JDK's reference, which any JVM can read. */
    private @Nullable RemoteRef jdkRef() {
        return stub instanceof Proxy && Proxy.getInvocationHandler(stub) instanceof RemoteObject handler
                ? handler.getRef()
                : null;
    }

    @Override
    public String getRefClass(ObjectOutput out) {
        RemoteRef jdk = jdkRef();
        return jdk != null ? jdk.getRefClass(out) : "";
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
        RemoteRef jdk = jdkRef();
        if (jdk != null) {
            jdk.writeExternal(out);
        } else {
            out.writeObject(stub());
        }
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
        stub = Stub.behind(in.readObject());
        if (stub == null) {
            throw new InvalidObjectException("A remote reference holds no stub");
        }
    }
}
