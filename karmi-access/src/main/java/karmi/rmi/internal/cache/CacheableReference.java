package karmi.rmi.internal.cache;

import java.rmi.Remote;
import karmi.access.internal.stub.Stub;
import karmi.reference.RemoteReference;

/** What caching needs of a stub's reference. */
public interface CacheableReference extends RemoteReference {
    Stub stub();

    /** What the program sees: the stub, or a proxy before it that the JDK takes for one of its own. */
    Remote programStub();

    /** A new reference to the same object, which does not keep it exported. */
    CacheableReference withoutLease();
}
