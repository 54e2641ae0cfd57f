package karmi.serial.internal.graph;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a wrapper such as {@code unmodifiableSet} a view of a collection that has {@code writeReplace}, such as an
 * {@code EnumSet}. The JDK shows only the replacement of what a wrapper holds, and a new one to each stream. But one
 * stream remembers what it replaced, so it can tell whether two ways lead to the same collection. Whatever stood for the
 * collection first then stands for it throughout the graph.
 */
public final class WrappedCollections {
    /** The collections that were written before any wrapper had need of the stream. */
    private final List<Object> unasked = new ArrayList<>();

    private @Nullable Memory memory;

    public static boolean isCollection(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    /** Whether the first slot of a wrapper is the replacement of a collection that can change. */
    public static boolean isReplacement(@Nullable Object slot) {
        return slot != null
                && !isCollection(slot.getClass())
                && !slot.getClass().getName().equals("java.util.CollSer");
    }

    /** Gives the collection itself, or the replacement that has been written for it as part of a wrapper. */
    Object standInFor(Object collection) {
        if (memory == null) {
            unasked.add(collection);
            return collection;
        }
        return memory.ask(collection, 0, collection);
    }

    /** Gives what stands for the collection in a wrapper, which is the given replacement if the collection is new. */
    public Object standInWithin(Object wrapper, Object replacement) {
        if (memory == null) {
            try {
                memory = new Memory();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            unasked.forEach(this::standInFor);
        }
        return memory.ask(wrapper, 1, replacement);
    }

    /** Not Serializable: the stream remembers it as a substitute, then stops before giving it a handle. */
    private record Substitute(Object standIn) {}

    /** A stream forgets everything when a failure reaches its caller, so the question is put from inside a hook. */
    private static final class Question implements Serializable {
        private static final long serialVersionUID = 1;

        private final transient Object subject;

        Question(Object subject) {
            this.subject = subject;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            try {
                out.writeUnshared(subject);
            } catch (NotSerializableException e) {
                // The substitute was reached, and with it the answer.
            }
        }
    }

    private static final class Memory extends ObjectOutputStream {
        private int toPass;
        private Object answer = this;

        Memory() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        /** Gives the stand-in of the object that comes after that many others, and proposes one in case it is new. */
        Object ask(Object subject, int depth, Object proposal) {
            toPass = depth + 1;
            answer = proposal;
            try {
                writeUnshared(new Question(subject));
            } catch (IOException | RuntimeException e) {
                throw new UncopyableException(subject, CopyFailures.hookFailed("Serializing", subject.getClass(), e));
            }
            return answer;
        }

        @Override
        protected Object replaceObject(Object object) {
            if (toPass-- > 0) {
                return object;
            }
            if (object instanceof Substitute known) {
                answer = known.standIn;
                return known;
            }
            return new Substitute(answer);
        }
    }

    /** Stands in front of the codec of a collection that has {@code writeReplace}. */
    public static final class CollectionGuard extends Codec {
        private final Codec own;

        public CollectionGuard(Codec own) {
            super(own.type, ValueTag.OWN);
            this.own = own;
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            Object standIn = writer.wrapped().standInFor(value);
            return standIn == value
                    ? writer.writeAs(own, value)
                    : writer.writeAs(BuiltInCodecs.replaced(), new Object[] {standIn});
        }

        @Override
        public Object read(GraphReader reader) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Codec bind(ClassDescription remote, VersionCheck check) {
            return own.bind(remote, check);
        }

        @Override
        public void listChildren(Object value, ObjectPathFinder finder) {
            own.listChildren(value, finder);
        }
    }
}
