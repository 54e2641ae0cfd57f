package jp.internal.checkpoint.store;

import java.io.IOException;

/** A checkpoint's files are not as they were written. Only this makes a restore turn to an earlier checkpoint. */
public final class DamagedCheckpointException extends IOException {
    private static final long serialVersionUID = 1;

    public DamagedCheckpointException(String damage) {
        super(damage);
    }
}
