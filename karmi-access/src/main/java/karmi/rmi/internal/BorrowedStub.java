package karmi.rmi.internal;

import java.io.ObjectStreamException;

/**
 * A stub in the state of a cached object. It takes no lease: the original refers to its object for as long as the copy is
 * current, and a copy must neither delay nor cause a call of {@code unreferenced()}.
 */
final class BorrowedStub extends SavedStub {
    private static final long serialVersionUID = 1L;

    BorrowedStub(SavedStub saved) {
        super(saved);
    }

    private Object readResolve() throws ObjectStreamException {
        return restore(true);
    }
}
