package jp.internal.migration;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectFields;
import org.jspecify.annotations.Nullable;

/** The objects on this node that have been cloned or are clones, in a job that moves objects. They may share local objects. */
public final class ClonedObjects {
    private static final Set<Member> ALL = ConcurrentHashMap.newKeySet();
    private static final ReferenceQueue<Handle> COLLECTED = new ReferenceQueue<>();

    /** Equal by the identity of its object. */
    private static final class Member extends WeakReference<Handle> {
        private final int hash;

        Member(Handle object) {
            super(object, COLLECTED);
            hash = System.identityHashCode(object);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Member member && member.hash == hash && member.refersTo(get());
        }
    }

    private ClonedObjects() {}

    public static void add(Handle original, Handle clone) {
        for (Object gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
            ALL.remove(gone);
        }
        ALL.add(new Member(original));
        ALL.add(new Member(clone));
    }

    /** The values of the fields of all that may be related to this object. */
    static List<@Nullable Object> valuesBeside(Handle object) {
        List<@Nullable Object> values = new ArrayList<>();
        if (object instanceof Cloneable && ALL.contains(new Member(object))) {
            for (Member member : ALL) {
                Handle other = member.get();
                if (other != null
                        && Handles.homeOf(other) == null
                        && other.getClass() == object.getClass()
                        && !member.refersTo(object)) {
                    values.addAll(Arrays.asList(ObjectFields.of(other).read(other)));
                }
            }
        }
        return values;
    }
}
