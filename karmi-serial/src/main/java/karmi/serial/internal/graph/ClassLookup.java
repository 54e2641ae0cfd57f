package karmi.serial.internal.graph;

import java.io.ObjectStreamClass;

/** Tells a reader what the class numbers in its bytes mean. */
public interface ClassLookup {
    /** The codec for the class's objects. If the class is missing or differs, reading an object says so. */
    Codec codec(int number);

    Class<?> type(int number);

    ObjectStreamClass descriptor(int number);
}
