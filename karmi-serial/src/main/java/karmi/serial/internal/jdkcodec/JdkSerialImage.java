package karmi.serial.internal.jdkcodec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotActiveException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.MessageFilter;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.wire.WireInput;
import org.jspecify.annotations.Nullable;

/**
 * One object as JDK serialization writes it, with a {@link #SLOT} in place of every other object that it refers to. This
 * is the only way to the private fields of a JDK class that needs no JVM flag. The objects in the slots stay part of
 * the surrounding graph, with its sharing and its rules.
 */
public final class JdkSerialImage {
    static final String COPIES_LIST = "java.util.Collections$CopiesList";

    /**
     * A slot holds the object under construction, which makes the JDK show it, so that the slot's value can refer back to
     * it. Then it holds this class, as a mark. It is a JDK class because a filter factory gets to see it.
     */
    public static final Class<?> SLOT = Serializable[].class;

    /** What a hook registered while the object was built. */
    record Validation(ObjectInputValidation callback, int priority) {}

    /** Gives the objects for the slots, in order. */
    interface Slots {
        /** The owner is the object under construction, unless the JDK builds that through a proxy. */
        @Nullable
        Object fill(@Nullable Object owner) throws IOException;
    }

    private final byte[] bytes;
    private final List<ObjectStreamClass> descriptors;

    /** Why the image is of no use here. */
    final @Nullable CopyException failure;

    // The filter of the message that brought it, and the object's depth there.
    private @Nullable MessageFilter messageFilter;
    private int depth;

    private JdkSerialImage(byte[] bytes, List<ObjectStreamClass> descriptors, @Nullable CopyException failure) {
        this.bytes = bytes;
        this.descriptors = descriptors;
        this.failure = failure;
    }

    /** An image that cannot be built. */
    static JdkSerialImage empty() {
        return new JdkSerialImage(new byte[0], List.of(), null);
    }

    boolean isEmpty() {
        return bytes.length == 0;
    }

    /**
     * Serializes an object.
     *
     * @param slots gets the objects that it refers to; if null, they are part of the image
     * @param named objects that it may refer to, whose slots must hold them and not what their {@code writeReplace} gives
     */
    static JdkSerialImage of(Object root, @Nullable List<@Nullable Object> slots, List<Object> named)
            throws IOException {
        ByteArrayOutputStream image = new ByteArrayOutputStream(128);
        List<ObjectStreamClass> classes = new ArrayList<>();
        try (Output out = new Output(image, classes, root, slots)) {
            out.writeInt(named.size());
            try {
                for (Object original : named) {
                    out.writeAhead(original);
                }
            } catch (IOException | RuntimeException e) {
                // A writeReplace that fails matters only if the root does write that object, and then fails again.
                return of(root, slots, List.of());
            }
            out.writeObject(root);
        }
        return new JdkSerialImage(image.toByteArray(), classes, null);
    }

    void write(GraphWriter writer) {
        writer.out.writeVarint(descriptors.size());
        for (ObjectStreamClass descriptor : descriptors) {
            writer.out.writeVarint(writer.numbers.numberOfDescriptor(descriptor.forClass()));
        }
        writer.out.writeBytes(bytes);
    }

    static JdkSerialImage read(GraphReader reader) {
        List<ObjectStreamClass> descriptors = new ArrayList<>();
        CopyException failure = null;
        for (int i = reader.in.readLength(1); i > 0; i--) {
            int number = reader.in.readVarint();
            try {
                descriptors.add(reader.descriptor(number));
            } catch (CopyException e) {
                if (e.kind() == CopyException.Kind.REJECTED) {
                    throw e;
                }
                failure = failure == null ? e : failure;
            }
        }
        JdkSerialImage image = new JdkSerialImage(reader.in.readBytes(), descriptors, failure);
        image.messageFilter = reader.assembly.messageFilter;
        image.depth = reader.depth() - 1;
        return image;
    }

    public static void skip(WireInput in) {
        for (int i = in.readLength(1); i > 0; i--) {
            in.readVarint();
        }
        in.readBytes();
    }

    @Nullable
    Object build(Slots slots) throws IOException, ClassNotFoundException {
        return build(slots, null);
    }

    /** The list gets the validations that hooks register. If it is null, they run before this method returns. */
    @Nullable
    Object build(Slots slots, @Nullable List<Validation> validations) throws IOException, ClassNotFoundException {
        if (failure != null) {
            throw failure;
        }
        try (Input in = new Input(slots, validations)) {
            for (int ahead = in.readInt(); ahead > 0; ahead--) {
                in.readObject();
            }
            return in.readObject();
        }
    }

    private static final class Output extends ObjectOutputStream {
        private final List<ObjectStreamClass> classes;
        private final Object root;
        private final @Nullable List<@Nullable Object> slots;
        private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>(4);
        private @Nullable Object ahead;
        private @Nullable Object owner;
        private boolean inRoot;

        Output(OutputStream to, List<ObjectStreamClass> classes, Object root, @Nullable List<@Nullable Object> slots)
                throws IOException {
            super(to);
            this.classes = classes;
            this.root = root;
            this.slots = slots;
            enableReplaceObject(slots != null);
        }

        /**
         * The JDK calls {@code writeReplace} before {@link #replaceObject} and does not tell the original, which would
         * lose its identity. Written alone, the original is known, and the JDK remembers a token as
         * its substitute. The token is unshared, so {@link #replaceObject} sees it at each real reference.
         */
        void writeAhead(Object original) throws IOException {
            ahead = original;
            writeUnshared(original);
            ahead = null;
        }

        @Override
        protected Object replaceObject(Object object) {
            if (ahead != null) {
                String token = String.valueOf(new char[1]);
                originals.put(token, ahead);
                return originals.containsKey(object) ? object : token;
            }
            if (!inRoot) {
                inRoot = true;
                owner = object == root ? root : null;
                return object;
            }
            Objects.requireNonNull(slots).add(originals.getOrDefault(object, object));
            return new Serializable[] {(Serializable) owner, SLOT};
        }

        @Override
        protected void writeStreamHeader() {}

        @Override
        protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
            classes.add(descriptor);
        }
    }

    private final class Input extends ObjectInputStream implements ObjectInputFilter {
        /** A hash table may have this many buckets for each byte of its image. */
        private static final int ELEMENTS_PER_BYTE = 16;

        private final Slots slots;
        private final @Nullable List<Validation> validations;
        private int nextDescriptor;

        /** The most elements in a slot's value. They have arrived already, so they back an array of that length. */
        private int arrived;

        /** Whether the JDK's next question is about a slot's value, which the message's filter has seen. */
        private boolean filled;

        Input(Slots slots, @Nullable List<Validation> validations) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.slots = slots;
            this.validations = validations;
            enableResolveObject(true);
            setObjectInputFilter(this);
        }

        @Override
        public void registerValidation(@Nullable ObjectInputValidation callback, int priority)
                throws NotActiveException, InvalidObjectException {
            if (validations == null || callback == null) {
                super.registerValidation(callback, priority);
            } else {
                validations.add(new Validation(callback, priority));
            }
        }

        @Override
        protected void readStreamHeader() {}

        @Override
        protected ObjectStreamClass readClassDescriptor() throws IOException {
            if (nextDescriptor == descriptors.size()) {
                throw new StreamCorruptedException("too many classes");
            }
            return descriptors.get(nextDescriptor++);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) {
            return descriptor.forClass();
        }

        @Override
        protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
            if (!(object instanceof Serializable[] slot && slot.length == 2 && slot[1] == SLOT)) {
                return object;
            }
            Object value = slots.fill(slot[0]);
            filled = value != null;
            if (value != null && value.getClass().isArray()) {
                // The JDK shows the filter what this method returns, too.
                arrived = Math.max(arrived, Array.getLength(value));
            } else if (value != null && value.getClass() == PriorityQueue.class) {
                // A PriorityBlockingQueue sizes its array by the queue that it is written as.
                arrived = Math.max(arrived, ((PriorityQueue<?>) value).size());
            }
            return value;
        }

        /** Refuses sizes that the message cannot back. {@code nCopies} reports its size without allocating it. */
        @Override
        public Status checkInput(FilterInfo info) {
            Class<?> type = info.serialClass();
            if (messageFilter != null && type != null && !filled && !(type == SLOT && info.arrayLength() <= 2)) {
                messageFilter.check(type, info.arrayLength(), depth + info.depth() - 1);
            }
            filled = false;
            boolean backed =
                    info.arrayLength() <= Math.max(arrived, (1 << 16) + (long) ELEMENTS_PER_BYTE * bytes.length);
            return backed || descriptors.get(0).getName().equals(COPIES_LIST) ? Status.ALLOWED : Status.REJECTED;
        }
    }
}
