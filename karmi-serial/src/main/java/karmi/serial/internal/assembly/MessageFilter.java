package karmi.serial.internal.assembly;

import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputFilter.Status;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.Set;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.SerialSettings;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.wire.SegmentInput;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/**
 * Puts one message's questions to an {@link ObjectInputFilter}, as {@code ObjectInputStream} does for one stream.
 *
 * <p>A rejection is final. Hooks, exceptions and the JDK all catch failures, so every later question repeats it.
 */
public final class MessageFilter {
    private record Question(
            @Nullable Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
            implements FilterInfo {}

    private final ObjectInputFilter filter;
    private final SegmentInput in;
    private final Set<Class<?>> admitted = new HashSet<>();
    private long references;
    private @Nullable CopyException rejection;

    /** How far the message had been read. Work that is left at its end runs while the input has the next one. */
    private long bytes;

    public MessageFilter(ObjectInputFilter filter, SegmentInput in) {
        this.filter = filter;
        this.in = in;
    }

    /** Counts a value whose tag has been read. */
    public void count() {
        references++;
        catchUp();
    }

    public void catchUp() {
        bytes = in.consumed();
    }

    public @Nullable CopyException rejection() {
        return rejection;
    }

    public void checkLimits(long depth) {
        ask(null, -1, depth);
    }

    /** Asks about a class, and the superclasses whose fields travel with it, once a message. */
    public void checkClass(Class<?> type, long depth) {
        if (!admitted.add(type)) {
            checkLimits(depth);
            return;
        }
        check(type, -1, depth);
        boolean serializable = Serializable.class.isAssignableFrom(type);
        for (Class<?> level = type.getSuperclass(); level != null; level = level.getSuperclass()) {
            if (serializable ? Serializable.class.isAssignableFrom(level) : !ClassTraits.isJdk(level)) {
                check(level, -1, depth);
            }
        }
    }

    /** Asks about what {@code readResolve} gave. */
    void checkResolved(Object value) {
        check(value.getClass(), value.getClass().isArray() ? Array.getLength(value) : -1, 1);
    }

    /** Asks about one class. The length is an array's, or -1. */
    public void check(Class<?> type, long length, long depth) {
        if (!isOwn(type)) {
            ask(type, length, depth);
        } else {
            // A pattern applies maxarray only to an array class.
            ask(length < 0 ? null : Object[].class, length, depth);
        }
    }

    /** The runtime's carriers, which no allow-list should have to name. */
    private static boolean isOwn(Class<?> type) {
        return ProductClasses.has(type.getTypeName());
    }

    private void ask(@Nullable Class<?> type, long length, long depth) {
        if (rejection == null) {
            Question question = new Question(type, length, depth, references, bytes);
            try {
                if (rejects(question)) {
                    rejection = rejected(culprit(question), "If that is wanted, allow it in -Djdk.serialFilter.", null);
                }
            } catch (RuntimeException e) {
                rejection = rejected(subject(type), "The filter failed with " + e, e);
            }
        }
        if (rejection != null) {
            throw rejection;
        }
    }

    private boolean rejects(Question question) {
        Status status = filter.checkInput(question);
        return status == null || status == Status.REJECTED;
    }

    /** A filter gives no reason, so the parts of the question are put to it one by one. */
    private String culprit(Question whole) {
        Class<?> type = whole.serialClass;
        if (rejects(new Question(type, -1, 1, 1, 0))) {
            return subject(type);
        } else if (type != null && rejects(new Question(type, whole.arrayLength, 1, 1, 0))) {
            return "an array or collection of " + whole.arrayLength + " elements (maxarray)";
        } else if (rejects(new Question(type, -1, whole.depth, 1, 0))) {
            return "a graph of depth " + whole.depth + " (maxdepth)";
        } else if (rejects(new Question(type, -1, 1, whole.references, 0))) {
            return "a message of at least " + whole.references + " references (maxrefs)";
        } else if (rejects(new Question(type, -1, 1, 1, whole.streamBytes))) {
            return "a message of at least " + whole.streamBytes + " bytes (maxbytes)";
        }
        return subject(type) + " at depth " + whole.depth + ", after " + whole.references + " references and "
                + whole.streamBytes + " bytes";
    }

    private static String subject(@Nullable Class<?> type) {
        return type == null ? "a value" : "class " + type.getTypeName();
    }

    private CopyException rejected(String what, String advice, @Nullable Throwable cause) {
        SerialSettings names = in.settings;
        return new CopyException(
                Kind.REJECTED,
                "The serial filter of " + names.localName() + " rejects " + what + ", sent by " + names.peerName()
                        + ". " + advice,
                cause);
    }
}
