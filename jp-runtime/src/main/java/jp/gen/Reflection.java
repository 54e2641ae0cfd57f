package jp.gen;

import jp.internal.objects.Companions;
import jp.internal.objects.Handles;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;

/** Where the JDK reaches a remote class or object by reflection, and so would bypass the runtime. */
public final class Reflection {
    private Reflection() {}

    /** Follows a {@code Class.forName}, since the JVM's initialization of a remote class runs none of its code. */
    public static Class<?> loaded(Class<?> type, boolean initialize) {
        if (initialize && RemoteObject.class.isAssignableFrom(type) && !Companions.isBuiltIn(type)) {
            Companions.of(type).initialize();
        }
        return type;
    }

    /** Starts the {@code writeObject} of a remote class, since a stand-in's fields are empty. */
    public static void writing(RemoteObject object) {
        if (Handles.homeOf(object) != null) {
            throw new RemoteError(object.getClass().getName() + " is on node " + Handles.nodeOf(object)
                    + ", and only there can an ObjectOutputStream write it. Write it in one of its own methods.");
        }
    }
}
