package jp.gen;

import jp.internal.job.Job;
import jp.internal.objects.Identities;
import jp.lang.RemoteObject;
import org.jspecify.annotations.Nullable;

/** Refuses the uses of a monitor that would lock a stand-in or a copy, and so would exclude nobody. */
public final class Monitors {
    private Monitors() {}

    /** Comes before {@code synchronized}, {@code wait} and {@code notify} on a value whose type does not settle it. */
    public static void check(@Nullable Object monitor) {
        if (monitor instanceof RemoteObject object && Identities.homeOf(object) != null) {
            refuse("a " + object.getClass().getName() + " on node " + Identities.nodeOf(object));
        }
        if (monitor instanceof Class<?> type
                && RemoteObject.class.isAssignableFrom(type)
                && Job.current().node() != 0) {
            refuse("the class " + type.getName() + ", which is on node 0,");
        }
    }

    /** Comes before the same, on a remote object's field in a copy of its lambda or inner object. */
    public static void refuseField() {
        refuse("a remote object's field");
    }

    private static void refuse(String what) {
        throw Calls.error(
                "The monitor of " + what + " can be used only by the owner's own code. Move the synchronized block,"
                        + " wait or notify into a method of the remote class.",
                null);
    }
}
