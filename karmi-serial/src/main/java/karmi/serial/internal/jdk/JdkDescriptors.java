package karmi.serial.internal.jdk;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;

/** The JDK's own class descriptors as bytes, so that its rules of evolution hold for the objects that it serializes. */
public final class JdkDescriptors {
    private JdkDescriptors() {}

    public static byte[] write(ObjectStreamClass descriptor) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(descriptor);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static ObjectStreamClass read(byte[] bytes, Class<?> type) throws IOException, ClassNotFoundException {
        try (Input in = new Input(bytes, type)) {
            if (in.readObject() instanceof ObjectStreamClass descriptor && descriptor.forClass() == type) {
                return descriptor;
            }
            throw new StreamCorruptedException("it describes something else");
        }
    }

    /** Knows only the class and its superclasses. The bytes could hold any object, and no filter would have seen it. */
    private static final class Input extends ObjectInputStream implements ObjectInputFilter {
        private final Class<?> type;

        Input(byte[] bytes, Class<?> type) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.type = type;
            setObjectInputFilter(this);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
            for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                if (level.getName().equals(descriptor.getName())) {
                    return level;
                }
            }
            throw new ClassNotFoundException(descriptor.getName());
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
            throw new ClassNotFoundException("a proxy class");
        }

        @Override
        public Status checkInput(FilterInfo info) {
            return info.arrayLength() > 0 ? Status.REJECTED : Status.ALLOWED;
        }
    }
}
