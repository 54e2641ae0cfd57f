package jp.internal.objects;

import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime keeps in each remote object. One class is both handle and object: on its home node an instance holds
 * the state, and elsewhere it is a stand-in whose own fields are unused. It has no methods and no public fields, since
 * programs would inherit them; {@link Handles} and {@link ObjectGuard} do the work.
 */
public abstract class Handle {
    /**
     * The way to the object in a stand-in, and null at home. It is set before a stand-in is published. Once objects move,
     * a thread may see an old value: the guard corrects a null, and the node that is called corrects any other.
     */
    transient @Nullable RemoteReference home;

    /** Null until a reference first leaves the node. */
    transient volatile @Nullable ObjectEntry entry;

    /** See {@link ObjectGuard}. */
    transient volatile int inside;

    /** 1 while one more call is inside than that counts. */
    transient volatile int claimed;

    /** Null unless the job caches, and the object has been asked for or moved. */
    transient volatile @Nullable CacheState cacheState;

    protected Handle() {
        Companions.requireCompiled(getClass());
    }
}
