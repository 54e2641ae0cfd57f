package karmi.serial.internal.wire;

import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;

/** An object of the original graph cannot be written or copied. The path to it is looked up only at the root. */
public final class UncopyableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient Object culprit;
    public final Kind kind;
    public final String problem;

    public UncopyableException(Object culprit, String reason) {
        super(null, null, false, false);
        this.culprit = culprit;
        this.kind = Kind.UNCOPYABLE;
        this.problem = culprit.getClass().getTypeName() + " cannot be copied, because " + reason;
    }

    public UncopyableException(Object culprit, CopyException failure) {
        super(null, failure.getCause(), false, false);
        this.culprit = culprit;
        this.kind = failure.kind();
        this.problem = String.valueOf(failure.getMessage());
    }
}
