package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jp.internal.checkpoint.store.PartIndex.SavedField;
import karmi.serial.spi.ArraySharing;
import karmi.serial.spi.FieldWrites;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * An object in the JDK's serial form, which the JDK keeps readable from release to release. It is how a checkpoint stores the JDK's
 * classes and those with hooks.
 *
 * <p>An object that has an entry of its own is a <i>child</i>: an {@code int[]} with its index stands for it in the stream. Any other
 * that has an identity is a <i>member</i>: the stream names it again at its end, so that other entries can refer to it.
 */
@SuppressWarnings("ReferenceEquality") // Identity is the question.
final class SerialImage {
    private static final Field REPLACED = SavedFields.field(ObjectOutputStream.class, "subs");
    private static final Field KEYS = SavedFields.field(REPLACED.getType(), "htab");
    private static final Field KEY_OBJECTS = SavedFields.field(KEYS.getType(), "objs");

    /** Decides what stays outside a stream. */
    interface Children {
        /** The flag says that the stream has only had the JDK's classes so far, and so has run no hook of the program's. */
        boolean has(Object value, boolean inJdk) throws IOException;
    }

    final List<Object> children = new ArrayList<>();
    final List<Object> members = new ArrayList<>();
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    private final Set<Object> tokens = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Those that had their {@code writeReplace} run before the stream showed them, and that proved to be children. */
    private final List<Object> knownChildren;

    private boolean inJdk = true;

    private SerialImage(List<Object> knownChildren) {
        this.knownChildren = knownChildren;
    }

    static SerialImage of(Object root, Children outside, Predicate<Object> hasIdentity)
            throws IOException, ReflectiveOperationException {
        for (List<Object> known = new ArrayList<>(); ; ) {
            SerialImage image = new SerialImage(known);
            if (image.write(root, outside, hasIdentity)) {
                return image;
            }
        }
    }

    private int[] tokenFor(Object child) {
        int[] token = {children.size()};
        children.add(child);
        tokens.add(token);
        return token;
    }

    /** Returns false if it has found more {@link #knownChildren}, and must start again. */
    private boolean write(Object root, Children outside, Predicate<Object> hasIdentity)
            throws IOException, ReflectiveOperationException {
        inJdk = EntryKind.isJdk(root.getClass());
        Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>());
        ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object value) throws IOException {
                if (value == root) {
                    requireReadable(value.getClass());
                    return value;
                } else if (!shown.add(value) || tokens.contains(value)) {
                    return value;
                }
                // Its original decides, which is seen below.
                if (!(value instanceof SerializedLambda) && outside.has(value, inJdk)) {
                    shown.remove(value);
                    return tokenFor(value);
                }
                requireReadable(value.getClass());
                inJdk &= EntryKind.isJdk(value.getClass()) || value instanceof Enum || value instanceof Object[];
                if (hasIdentity.test(value)) {
                    members.add(value);
                }
                return value;
            }
        };
        Object replaced = REPLACED.get(out);
        for (Object child : knownChildren) {
            JdkAccess.open(REPLACED.getType().getDeclaredMethod("assign", Object.class, Object.class))
                    .invoke(replaced, child, tokenFor(child));
        }
        out.writeObject(root);
        Set<Object> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        placed.addAll(children);
        int known = knownChildren.size();
        for (Object original : (Object[]) requireNonNull(KEY_OBJECTS.get(KEYS.get(replaced)))) {
            if (original == null || original == root || placed.contains(original)) {
                continue;
            }
            if (outside.has(original, false)) {
                knownChildren.add(original);
            } else if (hasIdentity.test(original)) {
                members.add(original);
            }
        }
        // Naming one again adds to the list if a hook wrote it unshared.
        List<Object> named = List.copyOf(members);
        for (Object member : named) {
            out.writeObject(member);
        }
        members.subList(named.size(), members.size()).clear();
        out.flush();
        return knownChildren.size() == known;
    }

    /** The JDK would write an object that lacks the constructor for reading it, and fail only at the restore. */
    private static void requireReadable(Class<?> type) throws IOException {
        ObjectStreamClass description =
                EntryKind.isJdk(type) || EntryKind.of(type) != EntryKind.SERIAL ? null : ObjectStreamClass.lookup(type);
        try {
            if (description != null) {
                JdkAccess.open(ObjectStreamClass.class.getDeclaredMethod("checkDeserialize"))
                        .invoke(description);
            }
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof IOException refusal ? refusal : new IOException(e);
        }
    }

    /** Gives the object, and then its members. The JVM's serial filter applies. */
    static @Nullable Object[] read(
            byte[] bytes, int members, IntFunction<@Nullable Object> children, SavedClasses classes)
            throws IOException, ClassNotFoundException {
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            /** Whether a child may go into an object of the JDK's that uses its elements, as {@code Arrays.asList} does. */
            private boolean jdkHasArrays;

            {
                enableResolveObject(true);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException {
                return classes.load(description.getName());
            }

            @Override
            protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
                ObjectStreamClass saved = super.readClassDescriptor();
                Class<?> type = resolveClass(saved);
                ObjectStreamClass own = EntryKind.isJdk(type) ? null : ObjectStreamClass.lookup(type);
                if (own != null) {
                    adapt(saved, own);
                } else {
                    jdkHasArrays |= Stream.of(saved.getFields()).anyMatch(field -> field.getTypeCode() == '[');
                }
                return saved;
            }

            @Override
            protected @Nullable Object resolveObject(Object value) {
                Object resolved = value instanceof int[] token ? children.apply(token[0]) : value;
                if (jdkHasArrays) {
                    ArraySharing.handToJdk(resolved);
                }
                return resolved;
            }
        };
        @Nullable Object[] objects = new Object[1 + members];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = in.readObject();
        }
        return objects;
    }

    /** Applies a checkpoint's rules for changed classes. A computed {@code serialVersionUID} would depend on what {@code jpc} generates. */
    private static void adapt(ObjectStreamClass saved, ObjectStreamClass own) throws IOException {
        for (ObjectStreamField field : saved.getFields()) {
            ObjectStreamField now = own.getField(field.getName());
            SavedFields.requireUnchanged(
                    new SavedField(saved.getName(), field.getName(), typeOf(field)), now == null ? null : typeOf(now));
        }
        if (SavedFields.versionOf(own.forClass()).isEmpty()) {
            try {
                FieldWrites.set(SavedFields.field(ObjectStreamClass.class, "suid"), saved, own.getSerialVersionUID());
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static String typeOf(ObjectStreamField field) {
        return field.isPrimitive() ? field.getType().getName() : field.getTypeString();
    }
}
