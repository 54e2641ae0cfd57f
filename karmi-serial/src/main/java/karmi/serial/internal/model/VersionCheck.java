package karmi.serial.internal.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.PrimitiveKind;
import org.jspecify.annotations.Nullable;

/** Compares a class as the sender has it with the receiver's, and words the difference. */
public final class VersionCheck {
    private final String sender;
    private final String receiver;

    public VersionCheck(String sender, String receiver) {
        this.sender = sender;
        this.receiver = receiver;
    }

    public void requireSame(ClassDescription local, ClassDescription remote) {
        requireForm(local, remote);
        if (!isSame(local, remote)) {
            throw mismatch(local.name(), "its fields cannot evolve");
        }
    }

    public void requireForm(ClassDescription local, ClassDescription remote) {
        if (local.form() != remote.form()) {
            throw mismatch(local.name(), "it is " + contrast(kindOf(remote), kindOf(local)));
        }
    }

    /**
     * Returns true if the fields are the same, and false if they differ as the JDK allows for an unchanged
     * {@code serialVersionUID}. Otherwise throws.
     */
    public boolean isSame(ClassDescription local, ClassDescription remote) {
        boolean sameHierarchy = names(local).equals(names(remote));
        boolean same = sameHierarchy;
        for (Level theirs : remote.levels()) {
            for (Level ours : local.levels()) {
                if (ours.name().equals(theirs.name())) {
                    same &= isSame(ours, theirs);
                }
            }
        }
        if (!sameHierarchy && !mayEvolve(local, remote)) {
            throw mismatch(local.name(), "its hierarchy is " + contrast(names(remote), names(local)));
        }
        return same;
    }

    private boolean isSame(Level ours, Level theirs) {
        if (!Objects.equals(ours.version(), theirs.version())) {
            String versions = "its serialVersionUID is " + contrast(versionOf(theirs), versionOf(ours));
            String fields = difference(ours, theirs, false);
            throw mismatch(ours.name(), fields == null ? versions : fields + ", and " + versions);
        }
        if (sameFields(ours.fields(), theirs.fields())) {
            return true;
        }
        String forbidden = difference(ours, theirs, ours.version() != null);
        if (forbidden != null) {
            throw mismatch(ours.name(), forbidden);
        }
        return false;
    }

    private static boolean sameFields(List<Member> ours, List<Member> theirs) {
        boolean same = ours.size() == theirs.size();
        for (int i = 0; same && i < ours.size(); i++) {
            same = ours.get(i).name().equals(theirs.get(i).name())
                    && ours.get(i).type().equals(theirs.get(i).type());
        }
        return same;
    }

    /** A class that evolves may gain and lose fields and change reference types, but no primitive type. */
    private @Nullable String difference(Level ours, Level theirs, boolean evolves) {
        Map<String, String> ourTypes = new LinkedHashMap<>();
        for (Member field : ours.fields()) {
            ourTypes.put(field.name(), field.type());
        }
        for (Member field : theirs.fields()) {
            String type = ourTypes.remove(field.name());
            if (type == null) {
                if (!evolves) {
                    return "field " + field.name() + " exists on " + sender + " but not on " + receiver;
                }
            } else if (!type.equals(field.type())
                    && (!evolves || PrimitiveKind.named(type) != null || PrimitiveKind.named(field.type()) != null)) {
                return "field " + field.name() + " is " + contrast(field.type(), type);
            }
        }
        return evolves || ourTypes.isEmpty()
                ? null
                : "field " + ourTypes.keySet().iterator().next() + " exists on " + receiver + " but not on " + sender;
    }

    public CopyException missingConstant(String enumName, String constant) {
        return mismatch(enumName, "constant " + constant + " exists on " + sender + " but not on " + receiver);
    }

    public CopyException notCopied(String className) {
        return mismatch(className, "it is copied on " + sender + " but not on " + receiver);
    }

    public CopyException mismatch(String className, String difference) {
        return new CopyException(
                Kind.VERSION_MISMATCH,
                "Class " + className + " differs between " + sender + " and " + receiver + ": " + difference
                        + ". Run the same build on both.",
                null);
    }

    public CopyException missing(String className, Throwable cause) {
        String detail = cause instanceof ClassNotFoundException ? "is not on the class path of " : "fails to load on ";
        return new CopyException(
                Kind.MISSING_CLASS, "Class " + className + ", sent by " + sender + ", " + detail + receiver, cause);
    }

    private String contrast(Object theirs, Object ours) {
        return theirs + " on " + sender + " but " + ours + " on " + receiver;
    }

    private static Object versionOf(Level level) {
        return level.version() == null ? "not declared" : level.version();
    }

    /** Whether both sides declare a {@code serialVersionUID}. {@link #isSame} compares the two. */
    public static boolean mayEvolve(ClassDescription local, ClassDescription remote) {
        return declaresVersion(local) && declaresVersion(remote);
    }

    private static boolean declaresVersion(ClassDescription description) {
        List<Level> levels = description.levels();
        return !levels.isEmpty() && levels.get(levels.size() - 1).version() != null;
    }

    private static List<String> names(ClassDescription description) {
        List<String> names = new ArrayList<>();
        for (Level level : description.levels()) {
            names.add(level.name());
        }
        return names;
    }

    private static String kindOf(ClassDescription description) {
        return switch (description.form()) {
            case ENUM -> "an enum";
            case RECORD -> "a record";
            case EXTERNAL -> "Externalizable";
            case THROWABLE -> "an exception";
            case FIELDS, HOOKED -> "an ordinary class";
            case PARTS ->
                description.levels().isEmpty()
                        ? "a collection or value of the JDK"
                        : "a subclass of " + String.join("", description.constants())
                                + " without hooks or overriding methods";
            case OPAQUE -> "a class that the JDK serializes";
            case NAME, DESCRIPTOR -> "only named";
        };
    }
}
