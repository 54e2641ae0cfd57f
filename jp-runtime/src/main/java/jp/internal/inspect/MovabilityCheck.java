package jp.internal.inspect;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jp.internal.placement.planner.MoveOutcome;
import jp.internal.placement.planner.MoveOutcome.Verdict;
import jp.internal.values.CopiedClasses;
import karmi.reference.spi.cache.RecordCopyCheck;
import karmi.reference.spi.cache.StateSnapshots;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a program could notice a move. Adaptive placement needs to be sure that it could not. A call of {@code migrate} asks
 * for a copy on another node, so it is refused only on evidence that the copy would lose something. The object must be closed and empty.
 */
public final class MovabilityCheck {
    static final String CHANGED_KEY = "a key in one of its maps or sets has changed since it was added";
    static final String OTHER_ORDER = "a copy of one of its hashed maps or sets could iterate in another order";

    private static final MoveOutcome LOCKED = new MoveOutcome(Verdict.BUSY, 0, "one of its locks is held");

    private final Class<?> owner;
    private final @Nullable Object[] values;
    private final ObjectParts parts;

    /** Takes the values of the object's fields, and looks no further than so many bytes. */
    public MovabilityCheck(Class<?> owner, @Nullable Object[] values, long mostBytes) {
        this.owner = owner;
        this.values = values;
        this.parts = new ObjectParts(values, mostBytes);
    }

    /** Reads class files, which takes too long to hold calls back for. */
    public static void prepare(Class<?> owner) {
        SharingScan.of(owner);
    }

    /** A lock can be held between calls, and its copy would be free. */
    public boolean holdsLock() {
        return parts.all.stream().anyMatch(JdkLocks::isHeld);
    }

    /** Judges a move that the program has not asked for. */
    public MoveOutcome forPlacement(Object object, StateSnapshots snapshots) {
        String obstacle = flawOfParts(true);
        if (obstacle == null && parts.bytes > parts.mostBytes) {
            return new MoveOutcome(
                    Verdict.TOO_LARGE,
                    parts.bytes,
                    "its calls do not pay for moving " + parts.bytes + " bytes or more");
        }
        if (obstacle == null && holdsLock()) {
            return LOCKED;
        }
        obstacle = obstacle != null ? obstacle : flawOfCode();
        obstacle = obstacle != null ? obstacle : flawOfCopy(object, snapshots);
        return new MoveOutcome(
                obstacle == null ? Verdict.DONE : Verdict.UNFIT, parts.bytes, obstacle == null ? "" : obstacle);
    }

    private @Nullable String flawOfParts(boolean strictly) {
        for (Object part : parts.all) {
            PartClass type = PartClass.of(part.getClass());
            String flaw = strictly && type.flaw != null ? type.flaw : type.lossOf(part, strictly);
            if (flaw != null) {
                return "it holds a " + part.getClass().getName() + ", which " + flaw;
            }
        }
        return null;
    }

    private @Nullable String flawOfCode() {
        Set<SharingScan> scans = scansOf(owner, parts);
        for (SharingScan scan : scans) {
            if (scan.nodeDependence != null) {
                return scan.nodeDependence;
            }
            if (scan.callsHashCode && parts.classes.stream().anyMatch(type -> PartClass.of(type).hashedByIdentity)) {
                return "its code may use the identity hash code of one of its parts";
            }
        }
        return leakOf(scans, parts);
    }

    /** Only a trial shows what the keys' methods and the records' constructors make of a copy. */
    private @Nullable String flawOfCopy(Object object, StateSnapshots snapshots) {
        KeyedCollections ours = new KeyedCollections(parts);
        if (ours.isEmpty()) {
            return changedRecord();
        }
        try {
            StateSnapshots.Snapshot copy = snapshots.take(values, values, object, Long.MAX_VALUE);
            if (copy == null || !ours.haveOrderOf(new KeyedCollections(new ObjectParts((Object[]) copy.state())))) {
                return OTHER_ORDER;
            }
            return ours.hasChangedKey() ? CHANGED_KEY : null;
        } catch (CopyException e) {
            return "its copy would differ. " + e.getMessage();
        }
    }

    private @Nullable String changedRecord() {
        for (Object part : parts.all) {
            String field = part instanceof Record ? RecordCopyCheck.fieldChangedByCopy(part) : null;
            if (field != null) {
                return "the constructor of the record " + part.getClass().getName() + " would change " + field
                        + " in the copy";
            }
        }
        return null;
    }

    static Set<SharingScan> scansOf(Class<?> owner, ObjectParts parts) {
        List<Class<?>> classes = new ArrayList<>(List.of(owner));
        parts.classes.stream()
                .filter(type -> BytecodeReader.isPrograms(type) && !BytecodeReader.isRemote(type))
                .forEach(classes::add);
        if (parts.classes.stream().anyMatch(PartClass::isCollection)) {
            // A path such as r.items.forEach(action) runs the caller's code on the parts.
            classes.addAll(CopiedClasses.subtypesOf(List.of(Consumer.class, BiConsumer.class)));
        }
        return SharingScan.ofAll(classes);
    }

    static @Nullable String leakOf(Set<SharingScan> scans, ObjectParts parts) {
        for (Class<?> part : parts.mutableClasses()) {
            for (SharingScan scan : scans) {
                String leak = scan.leakOf(part);
                if (leak != null) {
                    return "it may share its fields' objects: " + leak;
                }
            }
        }
        return null;
    }

    /**
     * Gives why {@code migrate} must refuse, and what to do about it, or null.
     *
     * @param ofClones the values of the fields of the objects that {@code clone} has made of it, or it of them
     */
    public @Nullable String forMigration(Collection<@Nullable Object> ofClones) {
        String flaw = flawOfParts(false);
        flaw = flaw == null ? null : flaw + ". Drop that before the move, and make it again afterwards";
        flaw = flaw != null ? flaw : changedRecord();
        flaw = flaw != null ? flaw : new KeyedCollections(parts).hasChangedKey() ? CHANGED_KEY : null;
        flaw = flaw != null ? flaw : copyingClosureAmong(parts);
        if (flaw != null) {
            return flaw;
        }
        Object shared = parts.sharedWith(new ObjectParts(ofClones.toArray()));
        if (shared != null) {
            return shares(shared, "a clone. Let clone copy it");
        }
        for (SharingScan scan : scansOf(owner, parts)) {
            flaw = flaw != null ? flaw : sharedWithThread(scan);
            for (StaticVariable variable : scan.variables.keySet()) {
                flaw = flaw != null ? flaw : sharedWith(variable);
            }
        }
        return flaw;
    }

    private static String shares(Object part, String withWhom) {
        return "it shares a " + part.getClass().getTypeName() + " with " + withWhom;
    }

    private @Nullable String sharedWith(StaticVariable variable) {
        Field field = variable.field();
        boolean matters = parts.mutableClasses().stream().anyMatch(variable::mayLeadTo)
                || (!SharingScan.of(owner).copyingClosures.isEmpty() && variable.mayLeadTo(Object.class));
        if (!matters || !field.trySetAccessible()) {
            return null;
        }
        Object value = ObjectParts.read(field, null);
        ObjectParts theirs =
                new ObjectParts(value instanceof Enum<?> ? PartClass.valuesOf(value) : new Object[] {value});
        Object shared = parts.sharedWith(theirs);
        return shared == null
                ? copyingClosureAmong(theirs)
                : shares(
                        shared,
                        "the static variable " + variable.name()
                                + ". Give the object a copy of its own, or make that data a remote object");
    }

    /** No thread tells what it holds, so this goes by the types of what the tasks capture. */
    private @Nullable String sharedWithThread(SharingScan scan) {
        if (scan.threadUse == null) {
            return null;
        }
        for (Class<?> task : scan.taskTypes) {
            for (Class<?> part : parts.mutableClasses()) {
                if (canHold(task, part)) {
                    return "it may share a " + part.getTypeName() + " with another thread, since " + scan.threadUse
                            + ". Let the thread's code name the object's fields, in place of capturing their values";
                }
            }
        }
        return scan.taskClosures.stream()
                .filter(SharingScan.of(owner).copyingClosures::contains)
                .findFirst()
                .map(MovabilityCheck::copies)
                .orElse(null);
    }

    private static boolean canHold(Class<?> type, Class<?> part) {
        return type.isAssignableFrom(part)
                || (BytecodeReader.isPrograms(type)
                        && !BytecodeReader.isRemote(type)
                        && PartClass.of(type).fields.stream()
                                .anyMatch(field -> field.getType().isAssignableFrom(part)));
    }

    private @Nullable String copyingClosureAmong(ObjectParts some) {
        return some.classes.stream()
                .map(SharingScan::closureOf)
                .filter(SharingScan.of(owner).copyingClosures::contains)
                .findFirst()
                .map(MovabilityCheck::copies)
                .orElse(null);
    }

    private static String copies(String closure) {
        return "after the move, " + closure.replaceFirst("(.*)\\.lambda\\$(\\w*).*", "a lambda in $1.$2")
                + " would get copies of the object's data. Move its code into a method of the object that takes and gives only values";
    }
}
