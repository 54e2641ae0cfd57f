package jp.internal.objects;

import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime keeps in each remote object. One class is both handle and object: on its home node an instance holds
 * the state, and elsewhere it is a stand-in whose own fields are unused. It has no methods, since programs would inherit
 * them; {@link Identities} does the work.
 */
public abstract class Handle {
    /** The way to the object in a stand-in, and null at home. Set before the stand-in is published. */
    transient @Nullable RemoteReference home;

    /** Null until a reference first leaves the node. */
    transient volatile Identities.@Nullable Identity identity;

    protected Handle() {
        Companions.requireCompiled(getClass());
    }
}
