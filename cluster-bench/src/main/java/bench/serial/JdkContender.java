package bench.serial;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;

/** A new stream for each message, as in JDK RMI. */
final class JdkContender implements Contender {
    private final ClassLoader loader;
    private final Buffer buffer = new Buffer();

    JdkContender(ClassLoader loader) {
        this.loader = loader;
    }

    @Override
    public long write(Object graph) throws IOException {
        buffer.reset();
        try (ObjectOutputStream out = new ObjectOutputStream(buffer)) {
            out.writeObject(graph);
        }
        return buffer.size();
    }

    @Override
    public Object read() throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(buffer.input()) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, loader);
            }
        }) {
            return in.readObject();
        }
    }

    private static final class Buffer extends ByteArrayOutputStream {
        InputStream input() {
            return new ByteArrayInputStream(buf, 0, count);
        }
    }
}
