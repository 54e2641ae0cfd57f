package jp.internal.checkpoint.graph;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jp.gen.Companion;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.graph.SavedValues.LocalReference;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.checkpoint.store.PartIndex.SavedField;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.statics.ClassInitialization;
import karmi.serial.spi.ConstantIdentity;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/**
 * The static variables that exist once in a job. Node 0 saves and restores them.
 *
 * <p>A restore runs the class's initializer, and then overwrites the variables. That is impossible for a <i>fixed</i> one, a final
 * variable of which the JIT of any node may have made a constant. If it holds a primitive or a string, it gets its value as the
 * initializer ends. If it holds a remote object or a shared array, that gets the saved contents. Any other value must be the same.
 */
public final class SavedStatics {
    /** The saved values of the fixed variables, by class, in the order in which those were initialized. */
    private final Map<Class<?>, Map<Field, @Nullable Object>> fixed = new LinkedHashMap<>();

    private static boolean isRemote(Class<?> type) {
        return Handle.class.isAssignableFrom(type);
    }

    static void initialize(Class<?> type) throws ClassNotFoundException {
        Class.forName(type.getName(), true, type.getClassLoader());
        if (isRemote(type) && !Companions.isBuiltIn(type)) {
            Companions.of(type).initialize();
        }
    }

    /** Leaves out the executors and field updaters that are the runtime's, since those of a new run will do. */
    static List<Slot> slotsToSave(Class<?> type) throws IOException, ReflectiveOperationException {
        List<Slot> slots = new ArrayList<>();
        for (Slot slot : slotsOf(type)) {
            Object value = slot.getter().get(null);
            if (value == null
                    || !ProductClasses.isRuntime(value.getClass().getName())
                    || !SavedConstants.isReplaceable(value)) {
                slots.add(slot);
            }
        }
        return slots;
    }

    /** Takes a class that has been initialized on this node. {@code jpc} leaves only a remote class's constants final. */
    private static List<Slot> slotsOf(Class<?> type) {
        List<String> shared = List.of(
                ClassInitialization.withJobWideStatics().getOrDefault(type, "").split(",", -1));
        return Stream.of(type.getDeclaredFields())
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !isLeftOut(field))
                .filter(field -> isRemote(type) || shared.contains(field.getName()))
                .sorted(Comparator.comparing(Field::getName))
                .map(field -> isFixed(field) ? checkingSlot(field) : SavedFields.slotFor(field))
                .toList();
    }

    private static boolean isLeftOut(Field field) {
        return Modifier.isTransient(field.getModifiers())
                || field.isSynthetic()
                || field.getName().startsWith(Companion.MEMBER_PREFIX)
                || (isRemote(field.getDeclaringClass()) && Modifier.isFinal(field.getModifiers()));
    }

    private static boolean isFixed(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (!isRemote(owner)) {
            return Modifier.isFinal(field.getModifiers());
        }
        try {
            Class<?> replicas =
                    Class.forName(owner.getName() + Companion.SUFFIX + "Replicas", false, owner.getClassLoader());
            return Stream.of(replicas.getDeclaredFields())
                    .anyMatch(replica -> replica.getName().equals(field.getName()));
        } catch (ClassNotFoundException e) {
            throw new LinkageError(owner.getName() + " must be compiled by jpc", e);
        }
    }

    private static Slot checkingSlot(Field field) {
        JdkAccess.open(field);
        SavedFields.Setter check = (none, saved) -> requireSame(field, saved);
        return new Slot(field.getDeclaringClass(), field.getName(), field.getType(), field::get, check, true);
    }

    private static void requireSame(Field field, @Nullable Object saved) throws IOException, IllegalAccessException {
        Object now = field.get(null);
        if (!Objects.equals(now, saved)
                && (now == null || saved == null || !ConstantIdentity.haveSameContents(now, saved))) {
            throw differs(field);
        }
    }

    private static IOException differs(Field field) {
        return new IOException("the variable " + field.getDeclaringClass().getName() + "." + field.getName()
                + " is final, and its value differs from the saved one. Restore before the class is first used. If that"
                + " does not help, remove final to get the saved value, or add transient to keep the new one.");
    }

    /** Gives the variable for each saved one, or null for one that is now left out. It initializes nothing. */
    static List<@Nullable Field> match(SavedClass saved, Class<?> type) throws IOException {
        List<@Nullable Field> fields = new ArrayList<>();
        for (SavedField variable : saved.fields()) {
            Field field = Stream.of(type.getDeclaredFields())
                    .filter(own -> own.getName().equals(variable.name()) && Modifier.isStatic(own.getModifiers()))
                    .findFirst()
                    .orElse(null);
            SavedFields.requireUnchanged(
                    variable, field == null ? null : field.getType().getTypeName());
            fields.add(field == null || isLeftOut(field) ? null : JdkAccess.open(field));
        }
        return fields;
    }

    /** The same as slots, once the class is initialized. */
    static @Nullable Slot[] matchSlots(SavedClass saved, Class<?> type) throws IOException {
        List<@Nullable Field> fields = match(saved, type);
        @Nullable Slot[] slots = new Slot[fields.size()];
        for (int i = 0; i < slots.length; i++) {
            SavedField variable = saved.fields().get(i);
            if (fields.get(i) != null) {
                slots[i] = slotsOf(type).stream()
                        .filter(slot -> slot.field().equals(variable))
                        .findFirst()
                        .orElseThrow(() -> new IOException("the variable " + variable + " is no longer shared"));
            }
        }
        return slots;
    }

    void add(SavedClass saved, Class<?> type, @Nullable Object[] values) throws IOException {
        Map<Field, @Nullable Object> ofClass = new HashMap<>();
        List<@Nullable Field> fields = match(saved, type);
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            if (field != null && isFixed(field) && !(values[i] instanceof LocalReference)) {
                ofClass.put(field, values[i]);
            }
        }
        fixed.put(type, ofClass);
    }

    /** Initializes the classes. Gives the remote objects and shared arrays that are to get the contents of saved ones. */
    public Map<JobReference, Object> initializeAll() throws IOException, ReflectiveOperationException {
        ClassInitialization.afterEachInitializer(this::setFixedValues);
        try {
            for (Class<?> type : fixed.keySet()) {
                initialize(type);
            }
        } finally {
            ClassInitialization.afterEachInitializer(null);
        }
        Map<JobReference, Object> existing = new HashMap<>();
        for (Map<Field, @Nullable Object> ofClass : fixed.values()) {
            for (Map.Entry<Field, @Nullable Object> variable : ofClass.entrySet()) {
                Object now = variable.getKey().get(null);
                if (!(variable.getValue() instanceof JobReference saved)) {
                    requireSame(variable.getKey(), variable.getValue());
                } else if (saved.isArray() ? now != null && now.getClass().isArray() : now instanceof Handle) {
                    existing.put(saved, Objects.requireNonNull(now));
                } else {
                    throw differs(variable.getKey());
                }
            }
        }
        return existing;
    }

    /** Runs on the thread that is initializing the class, so no code has taken the variables for constants yet. */
    private void setFixedValues(Class<?> type) {
        fixed.getOrDefault(type, Map.of()).forEach((field, value) -> {
            try {
                if (!(value instanceof JobReference) && !Objects.equals(value, field.get(null))) {
                    JdkAccess.LOOKUP
                            .findStaticSetter(type, field.getName(), field.getType())
                            .invoke(value);
                }
            } catch (Throwable e) {
                throw JdkAccess.unchecked(e);
            }
        });
    }
}
