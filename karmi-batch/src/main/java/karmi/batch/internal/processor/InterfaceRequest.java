package karmi.batch.internal.processor;

import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** An interface to generate: the batch or the cursor interface of a remote type, in a package. */
record InterfaceRequest(TypeElement remote, boolean isCursor, PackageElement home) {
    String simpleName() {
        return (isCursor ? "C" : "B") + remote.getSimpleName();
    }

    String name() {
        return home.isUnnamed() ? simpleName() : home.getQualifiedName() + "." + simpleName();
    }
}
