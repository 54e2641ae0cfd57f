package jp.lang;

import jp.internal.objects.Builtin;
import jp.internal.objects.Clones;
import jp.internal.objects.Guard;
import jp.internal.objects.Handle;
import jp.internal.objects.Identities;
import jp.internal.objects.ObjectCaller;
import karmi.reference.internal.plan.RemoteKind;

/**
 * The root of the remote classes. A remote object lives on one node, and passes by reference. Subclasses must be
 * compiled by {@code jpc}.
 */
@RemoteKind(ObjectCaller.class)
public class RemoteObject extends Handle {
    private static final Builtin CLONE = Builtin.of(RemoteObject.class, "clone", (self, args) -> self.cloneHere());

    public RemoteObject() {}

    /** Is the same on every node. */
    @Override
    @SuppressWarnings("EqualsHashCode") // Each node has one instance for an object, so Object.equals is right.
    public int hashCode() {
        return Identities.hashOf(this);
    }

    /** Makes a new remote object on this one's node, with a shallow copy of its fields. */
    @Override
    protected Object clone() throws CloneNotSupportedException {
        return CLONE.ask(this, Object.class);
    }

    private Object cloneHere() throws CloneNotSupportedException {
        RemoteObject twin = (RemoteObject) super.clone();
        Identities.forget(twin);
        if (Guard.ENABLED) {
            Clones.add(this, twin);
        }
        return twin;
    }
}
