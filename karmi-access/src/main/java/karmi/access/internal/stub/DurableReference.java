package karmi.access.internal.stub;

import karmi.reference.RemoteReference;

/** A reference that means the same in any JVM and at any time. Its {@code equals} decides that of its stubs. */
public interface DurableReference extends RemoteReference {
    /** What the JDK's serialization writes for its stub. */
    Object serialForm();
}
