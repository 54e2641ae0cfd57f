package karmi.serial.internal.constants;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.ProgramScope;
import karmi.serial.spi.StaticSlot;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Notices when a final or effectively final static field of one loader's classes gets its value, without initializing any class.
 *
 * <p>The JVM announces neither. But a loader lists its classes, and a field's memory is null until the initializer has
 * set it, so looking for news costs one load for the list and one for each field that is still unset.
 */
final class StaticFieldWatcher {
    private record Slot(StaticConstant.Name name, StaticSlot memory) {}

    private final ProgramScope scope;
    private final IdentityComparisons comparisons;

    /** The loader's own list, which only grows, and which it changes under the list's lock. */
    private final ArrayList<?> loaded;

    private volatile int examined;

    @SuppressWarnings("VolatileArrayField") // Replaced as a whole.
    private volatile Slot[] unset = {};

    StaticFieldWatcher(ProgramScope scope, IdentityComparisons comparisons) {
        this.comparisons = comparisons;
        this.scope = scope;
        try {
            loaded = (ArrayList<?>) JdkAccess.LOOKUP
                    .findGetter(ClassLoader.class, "classes", ArrayList.class)
                    .invokeExact(scope.loader());
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    /** Needs no lock: a thread that has a constant is ordered after its class's loading and its field's assignment. */
    boolean hasNews() {
        if (examined != loaded.size()) {
            return true;
        }
        for (Slot slot : unset) {
            if (slot.memory.value() != null) {
                return true;
            }
        }
        return false;
    }

    /** Only one thread at a time. The state changes last, so that no other thread goes on before the values are filed. */
    void report(ConstantRegistry to) {
        List<Slot> slots = new ArrayList<>(List.of(unset));
        int next = examined;
        for (Class<?> type; (type = loadedAt(next)) != null; next++) {
            addSlots(type, slots);
        }
        List<Slot> left = new ArrayList<>();
        for (Slot slot : slots) {
            Object value = slot.memory.value();
            if (value != null) {
                to.addField(slot.name, value);
            } else {
                left.add(slot);
            }
        }
        unset = left.toArray(new Slot[0]);
        examined = next;
    }

    private @Nullable Class<?> loadedAt(int index) {
        synchronized (loaded) {
            return index < loaded.size() ? (Class<?>) loaded.get(index) : null;
        }
    }

    private void addSlots(Class<?> type, List<Slot> slots) {
        if (scope.isRuntime(type.getName())) {
            return;
        }
        comparisons.noteLoaded(type);
        ClassReader file = ClassFileFacts.read(scope, type.getName().replace('.', '/'));
        if (file == null) {
            return;
        }
        try {
            for (Map.Entry<String, Integer> variable :
                    ClassFileFacts.initializedStatics(file, scope).entrySet()) {
                String name = variable.getKey();
                int modifiers = variable.getValue();
                if (Modifier.isFinal(modifiers) || comparisons.isEffectivelyFinal(type, name, modifiers)) {
                    StaticSlot memory = new StaticSlot(type.getDeclaredField(name));
                    slots.add(new Slot(new StaticConstant.Name(type, name, modifiers), memory));
                }
            }
        } catch (LinkageError | NoSuchFieldException e) {
            // A library's class can name the classes of an optional one that is absent, and a file can be replaced.
        }
    }
}
