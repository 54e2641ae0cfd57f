package jp.lang;

import jp.internal.aggregation.ObjectRunCaller;
import jp.internal.migration.ClonedObjects;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RuntimeOperation;
import karmi.reference.spi.plan.RemoteKind;

/**
 * The root of the remote classes. A remote object lives on one node, and passes by reference. Subclasses must be
 * compiled by {@code jpc}.
 */
@RemoteKind(ObjectRunCaller.class)
public class RemoteObject extends Handle {
    private static final RuntimeOperation CLONE =
            RuntimeOperation.of(RemoteObject.class, "clone", (self, args) -> self.cloneHere());

    public RemoteObject() {}

    /** Is the same on every node. */
    @Override
    @SuppressWarnings("EqualsHashCode") // Each node has one instance for an object, so Object.equals is right.
    public int hashCode() {
        return Handles.hashOf(this);
    }

    /** Makes a new remote object on this one's node, with a shallow copy of its fields. */
    @Override
    protected Object clone() throws CloneNotSupportedException {
        return CLONE.ask(this, Object.class);
    }

    private Object cloneHere() throws CloneNotSupportedException {
        RemoteObject twin = (RemoteObject) super.clone();
        Handles.forget(twin);
        if (ObjectGuard.ENABLED) {
            ClonedObjects.add(this, twin);
        }
        return twin;
    }
}
