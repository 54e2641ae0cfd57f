package karmi.serial.internal.constants;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import karmi.serial.spi.ConstantIdentity.Variable;
import org.jspecify.annotations.Nullable;

/** An object that static fields hold for good. */
public final class StaticConstant {
    /** How many values {@link #header} gives. */
    public static final int HEADER_LENGTH = 4;

    /** Why a constant's identity is kept. The order is on the wire. */
    enum Identity {
        /** It is not: the object is data. */
        NONE,
        /** A string literal that code compares. The receiver interns it. */
        LITERAL,
        /** Code compares it, so no copy will do. */
        COMPARED,
        /** It never changes and equals only itself, so it could be a key. If the receiver's differs, a copy arrives. */
        UNIQUE,
        /** The same, but its holder's initializer might do more than make objects, so its arrival must not run that. */
        UNIQUE_IF_INITIALIZED;

        boolean initializesHolder() {
            return this != UNIQUE_IF_INITIALIZED;
        }
    }

    /**
     * @param member a field's name, with an index for an element of its array or list
     * @param modifiers the field's
     */
    record Name(Class<?> holder, String member, int modifiers) {
        boolean isElement() {
            return member.endsWith("]");
        }

        @Override
        public String toString() {
            return holder.getName() + "." + member;
        }
    }

    final Object value;

    private final ConstantRegistry all;

    /** The one that is sent comes first. */
    private final List<Name> names = new CopyOnWriteArrayList<>();

    private volatile @Nullable Identity identity;

    /** Set if the contents cannot change, or are another node's. */
    private volatile @Nullable Long fixedFingerprint;

    StaticConstant(ConstantRegistry all, Object value) {
        this.all = all;
        this.value = value;
    }

    void addName(Name name) {
        // Of several names, one that the receiver can initialize is better.
        names.add(!names.isEmpty() && all.scope.isRemote(names.get(0).holder) ? 0 : names.size(), name);
        if (identity != Identity.LITERAL && identity != Identity.COMPARED) {
            identity = null;
        }
    }

    void settle(Identity known) {
        identity = known;
    }

    void adopt(Name name, Identity known, long fingerprint) {
        names.add(name);
        identity = known;
        fixedFingerprint = fingerprint;
    }

    /** The first call may read class files. */
    boolean keepsIdentity() {
        Identity known = identity;
        if (known == null) {
            synchronized (all) {
                known = decide();
                identity = known;
                if (known == Identity.NONE) {
                    all.drop(this);
                }
            }
        }
        return known != Identity.NONE;
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    private Identity decide() {
        Class<?> type = value.getClass();
        boolean equalsOnlyItself = all.equalsOnlyItself(type);
        for (Name name : names) {
            if (type == Object.class || all.comparisons.compares(name, value, equalsOnlyItself)) {
                return Identity.COMPARED;
            }
        }
        if (value instanceof String text) {
            return all.comparisons.comparesLiteral(text) && text.intern() == text ? Identity.LITERAL : Identity.NONE;
        }
        if (!equalsOnlyItself || type.isHidden() || !ConstantContents.isImmutable(value, all.scope)) {
            return Identity.NONE;
        }
        return all.comparisons.initializesQuietly(names.get(0).holder)
                ? Identity.UNIQUE
                : Identity.UNIQUE_IF_INITIALIZED;
    }

    long fingerprint() {
        Long fixed = fixedFingerprint;
        if (fixed != null) {
            return fixed;
        }
        ConstantContents contents = ConstantContents.of(value, all.scope);
        if (contents.isImmutable()) {
            fixedFingerprint = contents.fingerprint();
        }
        return contents.fingerprint();
    }

    public Object value() {
        return value;
    }

    public Variable variable() {
        return identity == Identity.LITERAL
                ? new Variable(null, "", true)
                : new Variable(names.get(0).holder, names.get(0).member, identity == Identity.COMPARED);
    }

    /** The values that tell the receiver which constant this is, for {@link ConstantRegistry#resolve}. */
    @SuppressWarnings("EnumOrdinal") // The order is the wire format.
    public @Nullable Object[] header() {
        Identity known;
        while ((known = identity) == null) {
            keepsIdentity();
        }
        if (known == Identity.LITERAL) {
            return new Object[] {known.ordinal(), null, null, null};
        }
        Name name = names.get(0);
        // A new string, since a field's name may itself be a literal that is compared.
        return new Object[] {known.ordinal(), name.holder, new String(name.member), fingerprint()};
    }
}
