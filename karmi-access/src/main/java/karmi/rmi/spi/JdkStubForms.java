package karmi.rmi.spi;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.rmi.MarshalledObject;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.server.RemoteObjectInvocationHandler;
import karmi.access.internal.stub.DurableReference;
import karmi.access.internal.stub.Stub;
import karmi.rmi.UnicastRemoteObject;
import karmi.rmi.internal.StubRef;
import karmi.serial.spi.FieldWrites;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/** Stands in for the JDK's methods that know only the JDK's stubs and exported objects. */
public final class JdkStubForms {
    private JdkStubForms() {}

    public static boolean isProxyClass(Class<?> type) {
        return Proxy.isProxyClass(type) || Stub.class.isAssignableFrom(type);
    }

    public static InvocationHandler getInvocationHandler(Object proxy) {
        return proxy instanceof Stub stub
                ? new RemoteObjectInvocationHandler(new StubRef(stub))
                : Proxy.getInvocationHandler(proxy);
    }

    /** For {@code MarshalledObject::new}. */
    public static MarshalledObject<?> marshal(@Nullable Object value) throws IOException {
        MarshalledObject<?> made = new MarshalledObject<>(null);
        fill(made, value);
        return made;
    }

    /** Gives one that was made for null a value, in which exported objects become stubs. The fields are its serial form. */
    public static void fill(MarshalledObject<?> empty, @Nullable Object value) throws IOException {
        if (value == null) {
            return;
        }
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new StubWritingStream(buffer)) {
            out.writeObject(value);
        }
        byte[] bytes = buffer.toByteArray();
        int hash = 0;
        for (byte next : bytes) {
            hash = 31 * hash + next;
        }
        try {
            FieldWrites.set(JdkAccess.open(MarshalledObject.class.getDeclaredField("objBytes")), empty, bytes);
            FieldWrites.set(JdkAccess.open(MarshalledObject.class.getDeclaredField("hash")), empty, hash);
        } catch (ReflectiveOperationException e) {
            throw JdkAccess.unchecked(e);
        }
    }

    private static final class StubWritingStream extends ObjectOutputStream {
        StubWritingStream(ByteArrayOutputStream buffer) throws IOException {
            super(buffer);
            enableReplaceObject(true);
        }

        /** The stream does not call the {@code writeReplace} of what this gives. */
        @Override
        protected Object replaceObject(Object value) {
            try {
                Object stub = value instanceof Remote remote ? UnicastRemoteObject.toStub(remote) : value;
                return stub instanceof Stub own && Stub.referenceOf(own) instanceof DurableReference durable
                        ? durable.serialForm()
                        : stub;
            } catch (NoSuchObjectException notExported) {
                return value;
            }
        }
    }
}
