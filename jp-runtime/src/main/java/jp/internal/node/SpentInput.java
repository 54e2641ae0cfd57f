package jp.internal.node;

import java.io.InputStream;
import jp.lang.RemoteError;

/** {@code System.in} of a restarted job whose first run may have read a part of it. The rest alone would give a wrong result. */
final class SpentInput extends InputStream {
    /** No {@code IOException}, which a {@code Scanner} takes for the end of its input. */
    @Override
    public int read() {
        throw new RemoteError("The job has been restarted, and its standard input cannot be read a second time."
                + " Have the program open a file instead.");
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        return read();
    }
}
