package jp.internal.defaults;

import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a stream on another node. It reads nothing ahead, since that would be missing for the other nodes. */
final class ForwardingInputStream extends InputStream {
    private static final int MOST_BYTES_IN_A_READ = 1 << 20;

    /** Null for the job's own standard input, until that is first used. */
    private volatile @Nullable SharedDefault source;

    ForwardingInputStream(@Nullable SharedDefault source) {
        this.source = source;
    }

    SharedDefault source() {
        SharedDefault known = source;
        if (known == null) {
            known = DefaultForwarding.inputOfJob();
            source = known;
        }
        return known;
    }

    @Override
    public int read() {
        return (Integer) Objects.requireNonNull(source().invoke("read"));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        byte[] read = source().read(Math.min(length, MOST_BYTES_IN_A_READ));
        if (read == null) {
            return -1;
        }
        System.arraycopy(read, 0, bytes, offset, read.length);
        return read.length;
    }

    @Override
    public int available() {
        return (Integer) Objects.requireNonNull(source().invoke("available"));
    }

    @Override
    public void close() {
        source().invoke("close");
    }

    @Override
    public boolean markSupported() {
        return Boolean.TRUE.equals(source().invoke("markSupported"));
    }

    @Override
    public void mark(int limit) {
        source().invoke("mark", new Class<?>[] {int.class}, limit);
    }

    @Override
    public void reset() {
        source().invoke("reset");
    }
}
