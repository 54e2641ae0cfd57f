package karmi.serial.internal.graph;

import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import karmi.serial.internal.jdk.JdkDescriptors;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/** Numbers the classes that a writer uses, and describes each when it first does. A local reader looks them up here. */
public final class ClassNumbers implements ClassLookup {
    private final @Nullable WireOutput descriptions;

    /** Keyed by a codec, a class that is itself a value, or a JDK descriptor. */
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    private final Map<Class<?>, ObjectStreamClass> descriptors = new HashMap<>();
    private final List<Object> numbered = new ArrayList<>();

    /** Takes null if no peer needs descriptions. */
    ClassNumbers(@Nullable WireOutput descriptions) {
        this.descriptions = descriptions;
    }

    int tagOf(Codec codec) {
        return ValueTag.FIRST_DESCRIBED + numberOf(codec);
    }

    int numberOfType(Class<?> type) {
        return numberOf(type);
    }

    public int numberOfDescriptor(Class<?> type) {
        // The JDK's own cache is soft, and may give a new descriptor for the same class.
        ObjectStreamClass descriptor = descriptors.get(type);
        if (descriptor == null) {
            descriptor = ObjectStreamClass.lookupAny(type);
            descriptors.put(type, descriptor);
        }
        return numberOf(descriptor);
    }

    private int numberOf(Object key) {
        Integer known = numbers.get(key);
        if (known != null) {
            return known;
        }
        if (descriptions != null) {
            describe(key).write(descriptions);
        }
        numbers.put(key, numbered.size());
        numbered.add(key);
        return numbered.size() - 1;
    }

    private static ClassDescription describe(Object key) {
        if (key instanceof Codec codec) {
            return codec.describe();
        }
        if (key instanceof ObjectStreamClass descriptor) {
            byte[] bytes = JdkDescriptors.write(descriptor);
            return new ClassDescription(descriptor.getName(), Form.DESCRIPTOR, List.of(), List.of(), bytes);
        }
        return ClassDescription.of((Class<?>) key, Form.NAME, List.of());
    }

    @Override
    public Codec codec(int number) {
        return (Codec) numbered.get(number);
    }

    @Override
    public Class<?> type(int number) {
        return (Class<?>) numbered.get(number);
    }

    @Override
    public ObjectStreamClass descriptor(int number) {
        return (ObjectStreamClass) numbered.get(number);
    }
}
