package jp.internal.node;

import jp.lang.RemoteObject;
import org.jspecify.annotations.Nullable;

/** A remote class, written by hand. Its fields are those of the instance at hand; {@link Boxes} calls the object. */
public final class Box extends RemoteObject {
    public int count;
    public @Nullable Object content;
}
