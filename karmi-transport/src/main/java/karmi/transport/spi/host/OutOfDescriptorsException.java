package karmi.transport.spi.host;

import java.io.IOException;

/** One end has too few file descriptors left for another link. */
public final class OutOfDescriptorsException extends IOException {
    private static final long serialVersionUID = 1L;

    /** That end's limit, or 0 if it could not even read that. */
    public final long limit;

    public OutOfDescriptorsException(String who, long limit) {
        super(who + " has run out of open files" + (limit > 0 ? " (ulimit -n is " + limit + ")" : "")
                + ", and each call in progress needs one. Raise ulimit -n, or have fewer threads call at once");
        this.limit = limit;
    }
}
