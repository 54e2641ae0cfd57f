package karmi.serial.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The JDK's own class descriptors as bytes, so that its rules of evolution hold for the objects that it serializes. */
final class JdkDescriptors {
    private JdkDescriptors() {}

    static byte[] write(ObjectStreamClass descriptor) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(descriptor);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static ObjectStreamClass read(byte[] bytes, ClassLoader loader) throws IOException, ClassNotFoundException {
        try (Input in = new Input(bytes, loader)) {
            ObjectStreamClass descriptor = (ObjectStreamClass) in.readObject();
            Objects.requireNonNull(descriptor.forClass());
            return descriptor;
        }
    }

    private static final class Input extends ObjectInputStream implements ObjectInputFilter {
        private final ClassLoader loader;

        Input(byte[] bytes, ClassLoader loader) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.loader = loader;
            setObjectInputFilter(this);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
            return DescribedClasses.load(descriptor.getName(), loader);
        }

        @Override
        public Status checkInput(FilterInfo info) {
            return info.arrayLength() > 0 ? Status.REJECTED : Status.ALLOWED;
        }
    }
}
